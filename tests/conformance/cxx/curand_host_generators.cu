// cuRAND's host API: the order of its streams, offsets, a second call that carries on, and each distribution.
#include <curand.h>
#include <stdio.h>

enum { COUNT = 9000 };

static curandGenerator_t create(curandRngType_t type, unsigned long long offset) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    curandSetGeneratorOffset(generator, offset);
    return generator;
}

template <typename T> static void show(const char *name, curandStatus_t status, const T *numbers, int digits) {
    cudaDeviceSynchronize();
    printf("%-14s %d: %.*f %.*f %.*f\n", name, status, digits, (double)numbers[0], digits, (double)numbers[5], digits,
           (double)numbers[COUNT - 1]);
}

static void exercise(curandRngType_t type, void *room) {
    unsigned *words = (unsigned *)room;
    float *floats = (float *)room;
    double *doubles = (double *)room;
    curandGenerator_t generators[6] = {create(type, 300001)};
    for (int i = 1; i < 6; i++) generators[i] = create(type, 0);
    show("words", curandGenerate(generators[0], words, COUNT), words, 0);
    show("more words", curandGenerate(generators[0], words, COUNT), words, 0);
    show("uniform", curandGenerateUniform(generators[1], floats, COUNT), floats, 9);
    curandSetPseudoRandomGeneratorSeed(generators[1], 77);
    if (type == CURAND_RNG_PSEUDO_DEFAULT) show("new seed", curandGenerateUniform(generators[1], floats, COUNT), floats, 9);
    show("uniform double", curandGenerateUniformDouble(generators[2], doubles, COUNT), doubles, 17);
    show("normal", curandGenerateNormal(generators[3], floats, COUNT, 1, 2), floats, 3);
    show("more normal", curandGenerateNormal(generators[3], floats, COUNT, 1, 2), floats, 3);
    show("normal double", curandGenerateNormalDouble(generators[4], doubles, COUNT, 1, 2), doubles, 9);
    show("log normal", curandGenerateLogNormal(generators[5], floats, COUNT, 0, 0.5f), floats, 3);
    printf("odd count %d\n", curandGenerateNormal(generators[3], floats, 3, 0, 1));
    for (int i = 0; i < 6; i++) curandDestroyGenerator(generators[i]);
}

int main(void) {
    void *room;
    cudaMallocManaged(&room, COUNT * sizeof(double));
    exercise(CURAND_RNG_PSEUDO_DEFAULT, room);
    exercise(CURAND_RNG_PSEUDO_PHILOX4_32_10, room);
    return 0;
}
