// Thrust's device_vector, transform, reduce, sorts and scans, each over several blocks.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>

template <typename T> void show(const char *name, const thrust::device_vector<T> &values)
{
    unsigned long long hash = 0;
    for (T value : thrust::host_vector<T>(values))
        hash = hash * 1000003 + value;
    std::printf("%s %016llx\n", name, hash);
}

int main()
{
    thrust::device_vector<unsigned> keys(50000);
    thrust::sequence(keys.begin(), keys.end());
    thrust::transform(keys.begin(), keys.end(), keys.begin(),
                      [] __host__ __device__(unsigned i) { return i * 2654435761u; });
    show("transform", keys);
    std::printf("reduce %u\n", thrust::reduce(keys.begin(), keys.end()));

    thrust::device_vector<unsigned long long> sums(keys.size());
    thrust::exclusive_scan(keys.begin(), keys.end(), sums.begin(), 0ull);
    show("exclusive_scan", sums);

    thrust::sort(keys.begin(), keys.end());
    show("sort", keys);
}
