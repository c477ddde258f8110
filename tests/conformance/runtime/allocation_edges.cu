// Empty allocations, flags, pools, and the hints that managed memory remembers.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__device__ int plain;
__managed__ int shared_with_host[4];

static void classify(const char *label, const void *pointer) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    printf("%s: type %d device %d host %d\n", label, (int)attributes.type, attributes.device, attributes.hostPointer != NULL);
}

static int range(cudaMemRangeAttribute attribute, const void *pointer) {
    int value = 99;
    cudaMemRangeGetAttribute(&value, sizeof value, attribute, pointer, 1 << 16);
    return value;
}

static unsigned long long used(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
    unsigned long long bytes = 99;
    cudaMemPoolGetAttribute(pool, attribute, &bytes);
    return bytes;
}

int main(void) {
    void *pointer = &pointer, *device, *managed;
    size_t pitch = 99;
    unsigned flags = 99;
    SHOW(cudaMalloc(&pointer, 0));
    printf("null %d\n", !pointer);
    SHOW(cudaMallocHost(&pointer, 0));
    SHOW(cudaMallocManaged(&pointer, 0));
    SHOW(cudaMallocManaged(&pointer, 16, 0));
    SHOW(cudaMallocManaged(&pointer, 16, cudaMemAttachSingle));
    SHOW(cudaMalloc((void **)NULL, 16));
    SHOW(cudaMallocPitch(&pointer, &pitch, 100, 0));
    printf("pitch %zu\n", pitch);
    SHOW(cudaMallocPitch(&pointer, &pitch, 513, 2));
    printf("pitch %zu\n", pitch);
    SHOW(cudaHostAlloc(&pointer, 16, 0x100));
    SHOW(cudaHostAlloc(&pointer, 16, cudaHostAllocPortable));
    SHOW(cudaHostGetFlags(&flags, pointer));
    printf("flags %u\n", flags);
    SHOW(cudaHostRegister(pointer, 16, 0));
    SHOW(cudaHostUnregister(pointer));
    cudaMalloc(&device, 1 << 16);
    cudaMallocManaged(&managed, 1 << 16);
    SHOW(cudaHostGetDevicePointer(&pointer, &pitch, 0));
    SHOW(cudaHostGetDevicePointer(&pointer, device, 0));
    SHOW(cudaHostGetFlags(&flags, device));
    classify("stack", &pitch);
    classify("null", NULL);
    cudaGetSymbolAddress(&pointer, plain);
    classify("variable", pointer);
    SHOW(cudaFree(pointer));
    classify("managed variable", shared_with_host);

    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0}, none = {cudaMemLocationTypeDevice, 5};
    printf("at first: %d %d %d %d\n", range(cudaMemRangeAttributeReadMostly, managed), range(cudaMemRangeAttributePreferredLocation, managed),
           range(cudaMemRangeAttributeAccessedBy, managed), range(cudaMemRangeAttributeLastPrefetchLocation, managed));
    SHOW(cudaMemAdvise(managed, 1 << 16, cudaMemAdviseSetReadMostly, gpu));
    SHOW(cudaMemAdvise(managed, 1 << 16, cudaMemAdviseSetPreferredLocation, cpu));
    SHOW(cudaMemAdvise(managed, 1 << 16, cudaMemAdviseSetAccessedBy, gpu));
    SHOW(cudaMemPrefetchAsync(managed, 1 << 16, gpu, 0));
    cudaDeviceSynchronize();
    printf("then: %d %d %d %d\n", range(cudaMemRangeAttributeReadMostly, managed), range(cudaMemRangeAttributePreferredLocation, managed),
           range(cudaMemRangeAttributeAccessedBy, managed), range(cudaMemRangeAttributeLastPrefetchLocation, managed));
    SHOW(cudaMemPrefetchAsync(managed, 16, none, 0));
    SHOW(cudaMemPrefetchAsync(managed, 0, gpu, 0));
    SHOW(cudaMemPrefetchAsync(device, 16, gpu, 0));
    SHOW(cudaMemPrefetchAsync(shared_with_host, 16, gpu, 0));
    SHOW(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachGlobal));
    SHOW(cudaStreamAttachMemAsync(0, device, 0, cudaMemAttachGlobal));

    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = gpu;
    cudaMemPool_t pool, standard;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaMallocFromPoolAsync(&pointer, 4096, pool, 0));
    cudaDeviceSynchronize();
    printf("used %llu\n", used(pool, cudaMemPoolAttrUsedMemCurrent));
    SHOW(cudaFreeAsync(pointer, 0));
    cudaDeviceSynchronize();
    printf("used %llu, at most %llu\n", used(pool, cudaMemPoolAttrUsedMemCurrent), used(pool, cudaMemPoolAttrUsedMemHigh));
    SHOW(cudaFreeAsync(pointer, 0));
    SHOW(cudaFreeAsync(device, 0));
    SHOW(cudaMemPoolDestroy(pool));
    cudaDeviceGetDefaultMemPool(&standard, 0);
    SHOW(cudaMemPoolDestroy(standard));
    return 0;
}
