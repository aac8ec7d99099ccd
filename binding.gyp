# `npm run build` runs the generator, which writes the list of C sources, and then node-gyp.
{
  "includes": ["native/params/flags.gypi"],
  "targets": [
    {
      "target_name": "xline",
      "includes": ["native/generated/sources.gypi"],
      "sources": ["native/node/addon.cc"],
      "include_dirs": ["native", "<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": ["NAPI_VERSION=8", "NAPI_DISABLE_CPP_EXCEPTIONS"],
      "cflags_c": ["<@(core_flags)"],
      "cflags_cc": ["-std=gnu++23", "-fvisibility=hidden"],
      "xcode_settings": {
        "OTHER_CFLAGS": ["<@(core_flags)"],
        "OTHER_CPLUSPLUSFLAGS": ["-std=gnu++23", "-fvisibility=hidden"],
      },
    },
  ],
}
