# SPDX-License-Identifier: GPL-2.0-only
# Runs the tarball of "make gen_tar" on a QEMU device. Replace the example.org URLs; see docs/integration.md.
job_name: perf-selftests
device_type: qemu
visibility: public
priority: medium

context:
  arch: x86_64
  memory: 2048
  extra_options: [-smp, "2"]

timeouts:
  job:
    minutes: 60
  action:
    minutes: 10

actions:
  - deploy:
      to: tmpfs
      images:
        kernel:
          url: https://example.org/bzImage
          image_arg: -kernel {kernel} -append "console=ttyS0 loglevel=1"
        ramdisk:
          url: https://example.org/rootfs.cpio.gz
          image_arg: -initrd {ramdisk}
          format: cpio.newc
          compression: gz
          overlays:
            lava: true
            suite:
              url: https://example.org/kselftest.tar.gz
              format: tar
              compression: gz
              path: /opt/perf-selftests

  - boot:
      method: qemu
      media: tmpfs
      prompts: ["/ # "]
      parameters:
        # LAVA would wait for the kernel's banner, which loglevel=1 hides.
        kernel-start-message: ""

  - test:
      timeout:
        minutes: 45
      definitions:
        - name: perf-selftests
          from: git
          repository: https://github.com/Linaro/test-definitions.git
          history: false
          path: automated/linux/kselftest/kselftest.yaml
          parameters:
            KSELFTEST_PATH: /opt/perf-selftests
            TST_CMDFILES: perf
            SKIP_INSTALL: "true"
            # The default, an empty name, is taken for a URL.
            SKIPFILE: /dev/null
            SKIPLIST: ""
            SHARD_NUMBER: 1
            SHARD_INDEX: 1
            # One binary at a time, so that a warning or a crash points at one test.
            ENV: PERF_SELFTESTS_JOBS=1
