#define BLOCK 128

__kernel void softmax(int cols, __global const float *in, __global float *out) {
    __local float partial[BLOCK];
    size_t t = get_local_id(0), row = get_group_id(0);
    float top = -1e30f, sum = 0;
    for (int i = t; i < cols; i += BLOCK) top = fmax(top, in[row * cols + i]);
    partial[t] = top;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] = fmax(partial[t], partial[t + stride]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    top = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = t; i < cols; i += BLOCK) sum += out[row * cols + i] = exp(in[row * cols + i] - top);
    partial[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] += partial[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = t; i < cols; i += BLOCK) out[row * cols + i] /= partial[0];
}
