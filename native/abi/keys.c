// Public keys, key exchange and hidden keys.
#include "scheme/keys.h"

#include "abi/operations.h"
#include "scheme/elligator.h"

void xl_op_public_keys(xl_request *request) {
  const xl_curve *curve = request->curve;
  while (xl_has_more(request)) {
    xl_int scalars[XL_GROUP_BATCH];
    xl_mask is_valid[XL_GROUP_BATCH];
    size_t count = 0;
    for (; count < XL_GROUP_BATCH && xl_has_more(request); count++) {
      is_valid[count] = xl_read_scalar(curve, &scalars[count], xl_take(request));
    }
    xl_encoded points[XL_GROUP_BATCH];
    curve->group->multiply_base(points, scalars, count);
    for (size_t i = 0; i < count; i++) {
      xl_reply(request, xl_verdict_unless(is_valid[i], XL_BAD_SECRET_KEY), &points[i],
               curve->point_bytes);
    }
  }
}

void xl_op_shared_secrets(xl_request *request) {
  const xl_curve *curve = request->curve;
  while (xl_has_more(request)) {
    xl_int scalars[XL_GROUP_BATCH];
    xl_mask is_valid[XL_GROUP_BATCH];
    xl_bytes keys[XL_GROUP_BATCH];
    size_t count = 0;
    for (; count < XL_GROUP_BATCH && xl_has_more(request); count++) {
      xl_secret secret;
      is_valid[count] = curve->key_format->read(curve, &secret, xl_take(request));
      scalars[count] = secret.scalar;
      keys[count] = xl_take(request);
    }
    xl_encoded shared[XL_GROUP_BATCH];
    xl_mask accepted[XL_GROUP_BATCH];
    const xl_group *group = count % 4 == 0 ? curve->group : curve->lone_group;
    group->multiply(shared, accepted, scalars, keys, count);
    for (size_t i = 0; i < count; i++) {
      uint64_t verdict = xl_select(is_valid[i], xl_verdict_unless(accepted[i], XL_BAD_PUBLIC_KEY),
                                   XL_BAD_SECRET_KEY);
      xl_reply(request, verdict, &shared[i], curve->shared_bytes);
    }
  }
}

void xl_op_check_key(xl_request *request) {
  xl_reply_bool(request, request->curve->group->is_valid_key_vartime(xl_take(request)),
                XL_BAD_PUBLIC_KEY);
}

void xl_op_hide(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_bytes key = xl_take(request);
  xl_int scalar;
  uint8_t representative[XL_INT_BYTES];
  xl_mask is_valid = xl_read_scalar(curve, &scalar, key);
  xl_mask exists = xl_elligator_encode(curve, representative, key, &scalar);
  uint64_t verdict = xl_select(is_valid, xl_verdict_unless(exists, XL_REJECTED), XL_BAD_SECRET_KEY);
  xl_reply(request, verdict, representative, curve->elligator.length);
}

void xl_op_reveal(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_bytes representative = xl_take(request);
  if (representative.length != curve->elligator.length) {
    request->is_malformed = true;
    return;
  }
  xl_encoded key;
  xl_elligator_decode(curve, &key, representative.data);
  xl_reply(request, XL_ACCEPTED, &key, curve->point_bytes);
}

void xl_op_montgomery_public_key(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_encoded key = {};
  bool is_valid = curve->group->to_montgomery_vartime(&key, xl_take(request));
  xl_reply(request, is_valid ? XL_ACCEPTED : XL_BAD_PUBLIC_KEY, &key, curve->point_bytes);
}

void xl_op_montgomery_secret_key(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_secret secret;
  xl_mask is_valid = curve->key_format->read(curve, &secret, xl_take(request));
  xl_reply(request, xl_verdict_unless(is_valid, XL_BAD_SECRET_KEY), secret.scalar.word,
           curve->secret_bytes);
}
