/* cuda_occupancy.h: Thrust includes this, and uses only the runtime's cudaOccupancy* calls.
 * NVIDIA's separate cudaOcc* calculator is not supplied. */
#include "cuda_runtime.h"
