// For shadow maps, which need only depth.
void main() {}
