__kernel void monte_carlo(int draws, __global unsigned *total) {
    unsigned i = get_global_id(0);
    unsigned state = i * 2654435761u + 1, hits = 0;
    for (int draw = 0; draw < draws; draw++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        float x = (state >> 20) / 4096.0f, y = (state * 747796405u >> 20) / 4096.0f;
        if (x * x + y * y < 1) hits++;
    }
    atomic_add(total, hits);
}
