/** The published weights that the picture model is built from. */
export const RELEASE = {
  repository: 'facebook/dinov2-small',
  commit: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  file: 'model.safetensors',
  bytes: 88_249_960,
  sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
};
