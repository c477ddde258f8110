// halo_exchange.cu: heat spreads over a plate whose rows are shared out among MPI ranks.
// Before each step, a rank sends its edge rows to its neighbors and receives theirs as halos.
//
//   jitcu-nvcc -ccbin mpicxx -O2 halo_exchange.cu -o halo
//   mpirun -n 2 ./halo
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 128, ROWS = 64, STEPS = 100 }; // ROWS for each rank, between two halo rows

#define CHECK(call)                                                      \
    do {                                                                 \
        cudaError_t status = (call);                                     \
        if (status != cudaSuccess) {                                     \
            fprintf(stderr, "%s: %s\n", #call, cudaGetErrorString(status)); \
            MPI_Abort(MPI_COMM_WORLD, 1);                                \
        }                                                                \
    } while (0)

// The plate's left and right edges keep their heat.
__host__ __device__ float next_heat(const float *plate, int x, int y)
{
    const float *cell = plate + y * WIDTH + x;
    if (x == 0 || x == WIDTH - 1)
        return *cell;
    return (cell[-1] + cell[1] + cell[-WIDTH] + cell[WIDTH]) * 0.25f;
}

__global__ void diffuse(float *next, const float *plate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    next[y * WIDTH + x] = next_heat(plate, x, y);
}

// Sends one row of the device's plate to a rank, and replaces another with what a rank sent.
static void shift_row(float *plate, int sent_row, int to, int received_row, int from)
{
    float row[WIDTH];
    CHECK(cudaMemcpy(row, plate + sent_row * WIDTH, sizeof row, cudaMemcpyDeviceToHost));
    MPI_Sendrecv_replace(row, WIDTH, MPI_FLOAT, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (from != MPI_PROC_NULL)
        CHECK(cudaMemcpy(plate + received_row * WIDTH, row, sizeof row, cudaMemcpyHostToDevice));
}

// `part` holds this rank's rows and their halos, before and after.
static void run_on_device(float *part, int rank, int ranks)
{
    const size_t bytes = (ROWS + 2) * WIDTH * sizeof(float);
    int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    int below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
    float *plates[2];
    for (int i = 0; i < 2; i++) {
        CHECK(cudaMalloc(&plates[i], bytes));
        CHECK(cudaMemcpy(plates[i], part, bytes, cudaMemcpyHostToDevice));
    }
    for (int step = 0; step < STEPS; step++) {
        float *plate = plates[step % 2];
        shift_row(plate, 1, above, ROWS + 1, below);
        shift_row(plate, ROWS, below, 0, above);
        diffuse<<<dim3(WIDTH / 32, ROWS / 8), dim3(32, 8)>>>(plates[1 - step % 2], plate);
    }
    CHECK(cudaMemcpy(part, plates[STEPS % 2], bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 2; i++)
        CHECK(cudaFree(plates[i]));
}

static float *new_plate(int rows)
{
    float *plate = (float *)malloc((rows + 2) * WIDTH * sizeof(float));
    for (int i = 0; i < (rows + 2) * WIDTH; i++)
        plate[i] = i % 97;
    return plate;
}

static float *run_serially(int rows)
{
    float *plates[2] = {new_plate(rows), new_plate(rows)};
    for (int step = 0; step < STEPS; step++)
        for (int y = 1; y <= rows; y++)
            for (int x = 0; x < WIDTH; x++)
                plates[1 - step % 2][y * WIDTH + x] = next_heat(plates[step % 2], x, y);
    free(plates[1 - STEPS % 2]);
    return plates[STEPS % 2];
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    float *plate = new_plate(ranks * ROWS), *expected = run_serially(ranks * ROWS);
    int start = rank * ROWS * WIDTH, wrong = 0;
    run_on_device(plate + start, rank, ranks);
    for (int i = start + WIDTH; i < start + (ROWS + 1) * WIDTH; i++)
        wrong += plate[i] != expected[i];

    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d ranks, %d steps: %d cells differ from a serial run\n", ranks, STEPS, wrong);
    free(plate);
    free(expected);
    MPI_Finalize();
    return wrong != 0;
}
