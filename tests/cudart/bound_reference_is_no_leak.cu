// Programs seldom unbind a texture, and the object behind it is not theirs to free.
texture<float> values;

__global__ void copy(float *to) { to[1] = tex1Dfetch(values, 0); }

int main(void) {
    float *device;
    cudaMalloc(&device, 2 * sizeof(float));
    cudaMemset(device, 0, 2 * sizeof(float));
    cudaBindTexture(NULL, values, device, sizeof(float));
    copy<<<1, 1>>>(device);
    return cudaFree(device);
}
