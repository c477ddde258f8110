// Each kind of texture reference gives the same bits as an object with the same settings, also when
// its modes are changed after it was bound.
#include <stdio.h>
#include <string.h>

enum { SIDE = 8, N = 256 };
struct Pair { float by_reference[4], by_object[4]; };

texture<int> line;
texture<float, 2> image;
texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> colors;
texture<short, 3, cudaReadModeNormalizedFloat> volume;
texture<float, cudaTextureType2DLayered, cudaReadModeElementType> layers;

template <class T> __device__ void keep(Pair *pairs, T by_reference, T by_object) {
    memcpy(pairs[threadIdx.x].by_reference, &by_reference, sizeof(T));
    memcpy(pairs[threadIdx.x].by_object, &by_object, sizeof(T));
}

template <int Kind> __global__ void sample(Pair *pairs, cudaTextureObject_t object, float scale) {
    int i = threadIdx.x;
    float x = scale * (i * 0.0071f - 0.4f), y = scale * (i % 23 * 0.063f - 0.2f), z = scale * (i % 7 * 0.17f);
    if (Kind == 0) keep(pairs, tex1Dfetch(line, i - 9), tex1Dfetch<int>(object, i - 9));
    if (Kind == 1) keep(pairs, tex2D(image, x, y), tex2D<float>(object, x, y));
    if (Kind == 2) keep(pairs, tex2D(colors, x, y), tex2D<float4>(object, x, y));
    if (Kind == 3) keep(pairs, tex3D(volume, x, y, z), tex3D<float>(object, x, y, z));
    if (Kind == 4) keep(pairs, tex2DLayered(layers, x, y, i % 3), tex2DLayered<float>(object, x, y, i % 3));
}

static Pair *pairs;
static float texels[SIDE * SIDE * SIDE];

static void compare(const char *label, void (*kernel)(Pair *, cudaTextureObject_t, float), textureReference &reference,
                    cudaResourceDesc resource, cudaTextureReadMode read, int filters) {
    int modes = 0, different = 0, distinct = 0;
    for (int mode = 0; mode < 8 * filters; mode++, modes++) {
        cudaTextureDesc sampling = {};
        sampling.readMode = read;
        sampling.normalizedCoords = reference.normalized = mode & 1;
        sampling.filterMode = reference.filterMode = (cudaTextureFilterMode)(mode / 8);
        for (int axis = 0; axis < 3; axis++)
            sampling.addressMode[axis] = reference.addressMode[axis] = (cudaTextureAddressMode)(mode / 2 % 4);
        cudaTextureObject_t object;
        cudaCreateTextureObject(&object, &resource, &sampling, NULL);
        memset(pairs, 0, N * sizeof *pairs);
        kernel<<<1, N>>>(pairs, object, mode & 1 ? 1 : SIDE);
        cudaDeviceSynchronize();
        cudaDestroyTextureObject(object);
        for (int i = 1; i < N; i++) {
            different += memcmp(pairs[i].by_reference, pairs[i].by_object, sizeof pairs[i].by_object) != 0;
            distinct += memcmp(pairs[i].by_object, pairs[i - 1].by_object, sizeof pairs[i].by_object) != 0;
        }
    }
    printf("%s: %d modes, %d differences, %s, %s\n", label, modes, different, distinct > modes * N / 8 ? "varied" : "flat",
           cudaGetErrorName(cudaGetLastError()));
}

static cudaResourceDesc filled_array(cudaChannelFormatDesc format, int depth, unsigned flags) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(SIDE, SIDE, depth), flags);
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = make_cudaPitchedPtr(texels, SIDE * sizeof(float), SIDE, SIDE);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(SIDE, SIDE, depth ? depth : 1);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

int main(void) {
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) texels[i] = (i * 7919 % 1009) / 7.0f;
    float *device;
    cudaMallocManaged(&pairs, N * sizeof *pairs);
    cudaMalloc(&device, sizeof texels);
    cudaMemcpy(device, texels, sizeof texels, cudaMemcpyHostToDevice);
    printf("defaults: %d %d %d\n", image.normalized, (int)image.filterMode, (int)image.addressMode[1]);

    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear.devPtr = device;
    resource.res.linear.desc = cudaCreateChannelDesc<int>();
    resource.res.linear.sizeInBytes = 200 * sizeof(int);
    cudaBindTexture(NULL, line, device, 200 * sizeof(int));
    compare("linear", sample<0>, line, resource, cudaReadModeElementType, 1);

    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    resource.res.pitch2D.width = resource.res.pitch2D.height = SIDE;
    resource.res.pitch2D.pitchInBytes = 64;
    cudaBindTexture2D(NULL, image, device, SIDE, SIDE, 64);
    compare("pitched", sample<1>, image, resource, cudaReadModeElementType, 2);
    cudaUnbindTexture(image);

    resource = filled_array(cudaCreateChannelDesc<float>(), 0, 0);
    cudaBindTextureToArray(image, resource.res.array.array, cudaCreateChannelDesc<float>());
    compare("bound again", sample<1>, image, resource, cudaReadModeElementType, 2);
    resource = filled_array(cudaCreateChannelDesc<uchar4>(), 0, 0);
    cudaBindTextureToArray(colors, resource.res.array.array);
    compare("colors", sample<2>, colors, resource, cudaReadModeNormalizedFloat, 2);
    resource = filled_array(cudaCreateChannelDesc<short>(), SIDE, 0);
    cudaBindTextureToArray(volume, resource.res.array.array);
    compare("volume", sample<3>, volume, resource, cudaReadModeNormalizedFloat, 2);
    resource = filled_array(cudaCreateChannelDesc<float>(), 3, cudaArrayLayered);
    cudaBindTextureToArray(layers, resource.res.array.array);
    compare("layers", sample<4>, layers, resource, cudaReadModeElementType, 2);
    return 0;
}
