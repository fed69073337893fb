# Verifies a workspace in four jobs, and merges their reports.
# Copy it to .gitlab-ci.yml. In a repository that holds only problems, unpack an
# archive from `make dist` in place of `go build`.
default:
  # It has Go, gcc, g++ and Python. Solutions in other languages are skipped.
  image: golang:1.26

stages: [build, verify, report]

build:
  stage: build
  script:
    - go build -o bin/judge ./judge
  artifacts:
    paths: [bin/judge]
    expire_in: 1 day

verify:
  stage: verify
  parallel: 4
  variables:
    JUDGE_CACHE: $CI_PROJECT_DIR/.judge-cache # GitLab keeps nothing outside it
  cache:
    key: judge-$CI_NODE_INDEX
    paths: [.judge-cache]
    when: always
  script:
    # A failed verdict (exit code 1) is left to the merge.
    - bin/judge verify --shard auto --json > "shard-$CI_NODE_INDEX.json" || [ $? -eq 1 ]
  artifacts:
    when: always
    paths: [shard-*.json]
    expire_in: 1 day

report:
  stage: report
  when: always
  script:
    - bin/judge report shard-*.json --color always --junit junit.xml --html report.html
  artifacts:
    when: always
    expose_as: judge report
    paths: [report.html]
    reports:
      junit: junit.xml
