# SPDX-License-Identifier: GPL-2.0-only
# For the "jobs:" section of kernelci-pipeline's config/jobs.yaml, below the anchors that it names.
  kselftest-perf:
    <<: *kselftest-job
    params:
      <<: *kselftest-params
      collections: perf
      job_timeout: 30
    kcidb_test_suite: kselftest.perf
