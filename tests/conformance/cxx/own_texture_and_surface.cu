// CUDA 12 has no texture or surface references, so a program may use those names itself.
#include <cstdio>

class texture {
public:
    __device__ virtual int value() const { return 7; }
};

namespace scene {
struct surface { int area; };
}
using namespace scene;

__global__ void shade(surface patch) { printf("%d\n", texture().value() * patch.area); }

int main() {
    shade<<<1, 1>>>(surface{6});
    return cudaDeviceSynchronize();
}
