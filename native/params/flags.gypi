{
  "variables": {
    "core_flags": ["-std=gnu11", "-O2", "-fwrapv", "-fno-strict-aliasing", "-ffp-contract=off", "-fvisibility=hidden"]
  }
}
