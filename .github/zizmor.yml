rules:
  unpinned-uses:
    config:
      policies:
        "OWNER/sayso": ref-pin # the example's placeholder, which has no hash to give
        "*": hash-pin
