#define BLOCK 256
#define STEPS 8

__kernel void pathfinder(int cols, int row, __global const int *wall, __global const int *from,
                         __global int *to) {
    __local int cost[BLOCK];
    long t = get_local_id(0), x = get_group_id(0) * (BLOCK - 2 * STEPS) - STEPS + t;
    bool inside = x >= 0 && x < cols;
    int best = inside ? from[x] : 1 << 29;
    for (int step = 0; step < STEPS; step++) {
        cost[t] = best;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (inside && t > step && t < BLOCK - 1 - step)
            best = min(min(cost[t - 1], cost[t]), cost[t + 1]) + wall[(row + step) * cols + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (inside && t >= STEPS && t < BLOCK - STEPS) to[x] = best;
}
