// The half of managed_survives_linking.cu that is registered first, and can be loaded alone.
__device__ int hundred = 100;
__managed__ int written = 1;
__managed__ int *untouched = &hundred;

__device__ void add_hundred() { written += *untouched; }

int &written_on_host(void) { return written; }
