// Arrays, copies and textures that CUDA refuses, and a surface write that traps.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void poke(cudaSurfaceObject_t surface, int x) { surf2Dwrite(1.0f, surface, x, 0); }

int main(void) {
    static float host[64];
    cudaArray_t array, integers, unused;
    cudaMipmappedArray_t mipmap;
    cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>(), ints = cudaCreateChannelDesc<int>();
    cudaChannelFormatDesc three = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat), doubles = cudaCreateChannelDesc<double>();
    SHOW(cudaMallocArray(&unused, &three, 4, 4));
    SHOW(cudaMallocArray(&unused, &doubles, 4, 4));
    SHOW(cudaMallocArray(&unused, &floats, 0, 4));
    SHOW(cudaMallocArray(&unused, &floats, 200000, 1));
    SHOW(cudaMalloc3DArray(&unused, &floats, make_cudaExtent(4, 0, 4)));
    SHOW(cudaMalloc3DArray(&unused, &floats, make_cudaExtent(4, 4, 5), cudaArrayCubemap));
    cudaMallocArray(&array, &floats, 4, 4);
    cudaMallocArray(&integers, &ints, 4, 4);
    SHOW(cudaMemcpy2DToArray(array, 4, 0, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 1, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 8, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 0, 16, 1, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToArray(array, 8, 0, host, 56, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToArray(array, 8, 0, host, 60, cudaMemcpyHostToDevice));
    SHOW(cudaMallocMipmappedArray(&mipmap, &floats, make_cudaExtent(10, 4, 0), 9));
    SHOW(cudaGetMipmappedArrayLevel(&unused, mipmap, 4));
    SHOW(cudaGetMipmappedArrayLevel(&unused, mipmap, 3));
    cudaExtent extent;
    cudaArrayGetInfo(NULL, &extent, NULL, unused);
    printf("last level %zu %zu %zu\n", extent.width, extent.height, extent.depth);
    SHOW(cudaFreeArray(unused));

    char *device;
    cudaMalloc(&device, 4096);
    cudaTextureObject_t texture;
    cudaTextureDesc sampling = {};
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    sampling.readMode = cudaReadModeNormalizedFloat;
    resource.res.array.array = integers;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.array.array = array;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    sampling.readMode = cudaReadModeElementType;
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = device;
    resource.res.pitch2D.desc = floats;
    resource.res.pitch2D.width = resource.res.pitch2D.height = 4;
    resource.res.pitch2D.pitchInBytes = 16;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.pitch2D.pitchInBytes = 32;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.pitch2D.devPtr = device + 32;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.desc = floats;
    resource.res.linear.sizeInBytes = 64;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.linear.devPtr = host;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.linear.devPtr = device;
    resource.res.linear.sizeInBytes = 8192;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.linear.sizeInBytes = 0;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    resource.res.linear.sizeInBytes = 64;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    SHOW(cudaDestroyTextureObject(texture));
    SHOW(cudaDestroyTextureObject(0));

    cudaSurfaceObject_t surface;
    SHOW(cudaCreateSurfaceObject(&surface, &resource));
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    SHOW(cudaCreateSurfaceObject(&surface, &resource));
    poke<<<1, 1>>>(surface, 12);
    SHOW(cudaDeviceSynchronize());
    poke<<<1, 1>>>(surface, 16);
    SHOW(cudaDeviceSynchronize());
    return 0;
}
