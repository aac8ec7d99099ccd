{
  "variables": {
    "core_flags": ["-std=gnu23", "-O2", "-fwrapv", "-fno-strict-aliasing", "-ffp-contract=off", "-fvisibility=hidden"]
  }
}
