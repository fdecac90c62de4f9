# SPDX-License-Identifier: GPL-2.0-only
# For the "scheduler:" section of kernelci-pipeline's config/scheduler.yaml. Name your own lab and boards.
  - job: kselftest-perf
    event:
      <<: *node-event-kbuild
      name: kbuild-gcc-14-x86-kselftest
    runtime:
      type: lava
      name: lava-example
    platforms:
      - qemu-x86_64
