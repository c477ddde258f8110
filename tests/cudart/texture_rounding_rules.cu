// The rules of docs/textures.md, one by one, each against plain host arithmetic.
#include <math.h>
#include <stdio.h>

enum { MOST = 65536 };

__global__ void sample(float *out, const float3 *at, cudaTextureObject_t texture, bool volume) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = volume ? tex3D<float>(texture, at[i].x, at[i].y, at[i].z) : tex2D<float>(texture, at[i].x, at[i].y);
}

static float *out;
static float3 *at;

// Samples a texture of these texels at all of `at`.
template <class T> static void run(const T *texels, int width, int height, int depth, cudaTextureDesc sampling) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(width, height, depth));
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = make_cudaPitchedPtr((void *)texels, width * sizeof(T), width, height);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(width, height ? height : 1, depth ? depth : 1);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    sample<<<MOST / 256, 256>>>(out, at, texture, depth > 0);
    cudaDeviceSynchronize();
}

static int share(int p, int q) { return (p * q + 128) >> 8; }

// Counts the samples, from the first on, for which `rule` does not hold.
#define CHECK(label, count, rule)                                  \
    do {                                                           \
        int wrong = 0;                                             \
        for (int i = 0; i < (count); i++) wrong += !(rule);        \
        printf("%s: %d wrong of %d\n", label, wrong, (int)(count)); \
    } while (0)

int main(void) {
    cudaMallocManaged(&out, MOST * sizeof *out);
    cudaMallocManaged(&at, MOST * sizeof *at);
    const cudaTextureDesc point = {}, linear = {{}, cudaFilterModeLinear};
    cudaTextureDesc sampling;

    const float ramp[2] = {0, 256};
    for (int i = 0; i < MOST; i++) at[i] = make_float3(0.5f + i / 1024.0f, 0, 0);
    run(ramp, 2, 0, 0, linear);
    CHECK("a weight is whole 256ths, ties up", 1024, out[i] == (i + 2) / 4);
    sampling = linear, sampling.addressMode[1] = cudaAddressModeBorder;
    run(ramp, 2, 0, 0, sampling);
    CHECK("a row's border above halves it", 128, out[8 * i] == i);

    const float corner[8] = {0, 0, 0, 256};
    for (int i = 0; i < MOST; i++)
        at[i] = make_float3(0.5f + i % 256 / 256.0f, 0.5f + i / 256 / 256.0f, 0.5f + i % 251 / 256.0f);
    run(corner, 2, 2, 0, linear);
    CHECK("2D weights", MOST, out[i] == share(i % 256, i / 256));
    run(corner, 2, 2, 2, linear);
    CHECK("3D weights", MOST, out[i] == share(share(256 - i % 251, i % 256), i / 256));

    const float neighbors[2] = {1, 1 + 1.0f / (1 << 23)};
    at[0] = make_float3(1, 0, 0);
    run(neighbors, 2, 0, 0, linear);
    CHECK("a sum between two floats rounds away from zero", 1, out[i] == neighbors[1]);

    static float indices[1000];
    for (int i = 0; i < 1000; i++) indices[i] = i, at[i] = make_float3(i / 1000.0f, 0, 0);
    sampling = point, sampling.normalizedCoords = 1;
    run(indices, 1000, 0, 0, sampling);
    CHECK("normalized coordinates keep 21 bits", 1000, out[i] == ((long)(at[i].x * (1 << 21)) * 1000 >> 21));
    const float odd[5] = {NAN, INFINITY, -INFINITY, 1005, -5}, clamped[5] = {0, 999, 0, 999, 0};
    for (int i = 0; i < 5; i++) at[i].x = odd[i];
    run(indices, 1000, 0, 0, point);
    CHECK("plain coordinates clamp instead of wrapping", 5, out[i] == clamped[i]);

    static short shorts[MOST];
    for (int i = 0; i < MOST; i++) shorts[i] = i, at[i] = make_float3(i, 0, 0);
    sampling = point, sampling.readMode = cudaReadModeNormalizedFloat;
    run(shorts, MOST, 0, 0, sampling);
    CHECK("signed normalized reads divide", MOST, out[i] == fmaxf(shorts[i] / 32767.0f, -1));
    run((unsigned short *)shorts, MOST, 0, 0, sampling);
    CHECK("unsigned normalized reads divide", MOST, out[i] == i / 65535.0f);

    const unsigned char bytes[2] = {3, 200};
    const signed char extremes[2] = {-128, -127};
    for (int i = 0; i < 256; i++) at[i] = make_float3(0.5f + i / 256.0f, 0, 0);
    sampling.filterMode = cudaFilterModeLinear;
    run(bytes, 2, 0, 0, sampling);
    CHECK("filtered bytes come in 65535ths", 256, out[i] == (float)floor((3 + 197 * i / 256.0) * 257 + 0.5) / 65535);
    run(extremes, 2, 0, 0, sampling);
    CHECK("-128 is clamped after filtering", 256, out[i] == -1);
    return cudaGetLastError();
}
