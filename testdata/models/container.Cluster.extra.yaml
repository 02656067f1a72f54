resources:
  stored:
    type: gcp:container:Cluster
    properties:
      name: stored
      project: demo-project
      location: us-central1
      nodePools:
        - name: main
          nodeCount: 1
          extra:
            config:
              newPoolMode: FAST
      extra:
        newConfig:
          enabled: false
          limit: 3
          zones: [a, b]
        oldConfig: null
