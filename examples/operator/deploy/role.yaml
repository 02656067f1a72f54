---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gcpspec-operator
rules:
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - gcpspec.example.com
  resources:
  - gkeclusters
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - gcpspec.example.com
  resources:
  - gkeclusters/status
  verbs:
  - patch
