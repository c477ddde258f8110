#define TILE 64
#define DEPTH 16

__kernel void matmul_registers(int n, __global const float *a, __global const float *b,
                               __global float *c) {
    __local float tile_a[TILE][DEPTH], tile_b[DEPTH][TILE];
    int tx = get_local_id(0), ty = get_local_id(1);
    int col = get_group_id(0) * TILE, row = get_group_id(1) * TILE;
    float sum[4][4] = {{0}};
    for (int base = 0; base < n; base += DEPTH) {
        for (int i = ty * 16 + tx; i < TILE * DEPTH; i += 256) {
            tile_a[i / DEPTH][i % DEPTH] = a[(row + i / DEPTH) * n + base + i % DEPTH];
            tile_b[i / TILE][i % TILE] = b[(base + i / TILE) * n + col + i % TILE];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < DEPTH; k++) {
            float left[4], right[4];
            for (int i = 0; i < 4; i++) left[i] = tile_a[ty * 4 + i][k];
            for (int j = 0; j < 4; j++) right[j] = tile_b[k][tx * 4 + j];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++) sum[i][j] += left[i] * right[j];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) c[(row + ty * 4 + i) * n + col + tx * 4 + j] = sum[i][j];
}
