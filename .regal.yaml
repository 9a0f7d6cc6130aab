rules:
  idiomatic:
    directory-package-mismatch:
      exclude-test-suffix: true
      # Users' policies share one package, and lie flat in one folder.
      ignore:
        files: ["examples/**", "host/**", "plugins/**"]
    no-defined-entrypoint:
      # The host queries the rules by name; an annotation would be parsed at every stop.
      level: ignore
  imports:
    unresolved-reference:
      # `data` comes from the config.
      ignore:
        files: ["examples/**", "plugins/**"]
  performance:
    with-outside-test-context:
      ignore:
        files: ["*_test.rego"]
  style:
    external-reference:
      ignore:
        files: ["*_test.rego"]
