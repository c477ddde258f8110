__kernel void stencil3d(int n, __global const float *in, __global float *out) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= n || y >= n || z >= n) return;
    float sum = in[(z * n + y) * n + max(x - 1, 0)] + in[(z * n + y) * n + min(x + 1, n - 1)] +
                in[(z * n + max(y - 1, 0)) * n + x] + in[(z * n + min(y + 1, n - 1)) * n + x] +
                in[(max(z - 1, 0) * n + y) * n + x] + in[(min(z + 1, n - 1) * n + y) * n + x];
    out[(z * n + y) * n + x] = 0.4f * in[(z * n + y) * n + x] + 0.1f * sum;
}
