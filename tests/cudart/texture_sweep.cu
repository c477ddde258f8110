// Random texels at random places, in every shape, format and mode. Each line of the expected output
// is a hash of the bits that an H200 returned for these same samples.
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { N = 1024, ODD_PLACES = 16, LEVELS = 5 };
enum Shape { LINE, IMAGE, VOLUME, LAYERS, CUBE, MIPMAP, GATHER };
enum Content { SMALL_INTEGERS, FRACTIONS, ANY_SIZE, FINITE_HALVES, ANY_BITS };

struct Format { const char *name; Content content; int bits, channels; cudaChannelFormatKind kind; };
struct Settings { int linear, normalized, address, linear_levels; float bias; };

static const Format formats[] = {
    {"whole floats", SMALL_INTEGERS, 32, 4, cudaChannelFormatKindFloat},
    {"floats below 1", FRACTIONS, 32, 4, cudaChannelFormatKindFloat},
    {"floats of any size", ANY_SIZE, 32, 4, cudaChannelFormatKindFloat},
    {"halves", FINITE_HALVES, 16, 4, cudaChannelFormatKindFloat},
    {"uchar4", ANY_BITS, 8, 4, cudaChannelFormatKindUnsigned},
    {"char4", ANY_BITS, 8, 4, cudaChannelFormatKindSigned},
    {"ushort4", ANY_BITS, 16, 4, cudaChannelFormatKindUnsigned},
    {"short4", ANY_BITS, 16, 4, cudaChannelFormatKindSigned},
    {"one float", SMALL_INTEGERS, 32, 1, cudaChannelFormatKindFloat},
    {"uchar2", ANY_BITS, 8, 2, cudaChannelFormatKindUnsigned},
};

template <int shape> __global__ void sample(float4 *out, const float4 *at, cudaTextureObject_t texture) {
    float4 p = at[threadIdx.x], *to = &out[threadIdx.x];
    if (shape == IMAGE) tex2D(to, texture, p.x, p.y);
    if (shape == LINE) tex1D(to, texture, p.x);
    if (shape == VOLUME) tex3D(to, texture, p.x, p.y, p.z);
    if (shape == LAYERS) tex2DLayered(to, texture, p.x, p.y, (int)p.w);
    if (shape == CUBE) texCubemap(to, texture, p.x - 0.5f, p.y - 0.5f, p.z - 0.5f);
    if (shape == MIPMAP) tex2DLod(to, texture, p.x, p.y, p.w);
    if (shape == GATHER) tex2Dgather(to, texture, p.x, p.y, 1);
}

static const struct {
    const char *name;
    void (*kernel)(float4 *, const float4 *, cudaTextureObject_t);
    cudaExtent extent;
    unsigned flags;
} shapes[] = {
    {"line", sample<LINE>, {7, 0, 0}, 0},
    {"image", sample<IMAGE>, {7, 5, 0}, 0},
    {"volume", sample<VOLUME>, {7, 5, 3}, 0},
    {"layers", sample<LAYERS>, {7, 5, 3}, cudaArrayLayered},
    {"cubemap", sample<CUBE>, {8, 8, 6}, cudaArrayCubemap},
    {"mipmap", sample<MIPMAP>, {16, 8, 0}, 0},
    {"gather", sample<GATHER>, {7, 5, 0}, cudaArrayTextureGather},
};

static unsigned state, hash;
static float4 *at, *out;

static unsigned next(void) {
    state = state * 1664525u + 1013904223u;
    return state >> 16 | (state * 2654435761u & 0xffff0000u);
}

static size_t or_one(size_t size) { return size ? size : 1; }

static void fill(cudaArray_t array, const Format &format) {
    static unsigned words[1 << 14];
    for (int i = 0; i < 1 << 14; i++) {
        unsigned bits = next();
        float value = format.content == FRACTIONS ? (bits >> 8) / 16777216.0f : bits % 256;
        if (format.content <= FRACTIONS) memcpy(&bits, &value, sizeof bits);
        if (format.content == ANY_SIZE) bits = (bits & 0x87ffffff) | 0x38000000;
        words[i] = format.content == FINITE_HALVES ? bits & 0xbfffbfff : bits;
    }
    cudaExtent extent;
    cudaArrayGetInfo(NULL, &extent, NULL, array);
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(extent.width, or_one(extent.height), or_one(extent.depth));
    copy.srcPtr = make_cudaPitchedPtr(words, extent.width * format.channels * format.bits / 8, extent.width, copy.extent.height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
}

static cudaResourceDesc make_texels(Shape shape, const Format &format) {
    int pair = format.channels > 1 ? format.bits : 0, rest = format.channels > 2 ? format.bits : 0;
    cudaChannelFormatDesc channels = cudaCreateChannelDesc(format.bits, pair, rest, rest, format.kind);
    cudaResourceDesc resource = {shape == MIPMAP ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray};
    if (shape != MIPMAP) {
        cudaMalloc3DArray(&resource.res.array.array, &channels, shapes[shape].extent, shapes[shape].flags);
        fill(resource.res.array.array, format);
        return resource;
    }
    cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &channels, shapes[shape].extent, LEVELS);
    for (int i = 0; i < LEVELS; i++) {
        cudaArray_t level;
        cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i);
        fill(level, format);
    }
    return resource;
}

// Far outside, inside, on ties, and near the edges in turn; and last, places that are hardly numbers.
static void choose_places(cudaExtent extent, bool normalized) {
    const float odd[8] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, -1e-10f, 0.99999994f, 5000.3f};
    const size_t sizes[3] = {extent.width, or_one(extent.height), or_one(extent.depth)};
    for (int i = 0; i < N; i++) {
        float place[4];
        for (int axis = 0; axis < 3; axis++) {
            unsigned r = next();
            const float kinds[4] = {((int)(r % 65536) - 32768) / 8192.0f, (r >> 8) / 16777216.0f, ((int)(r % 40) - 16) / 8.0f,
                                    ((int)(r >> 8) - 4194304) / 8388608.0f};
            place[axis] = kinds[i % 4] * (normalized ? 1 : sizes[axis]);
        }
        place[3] = (next() >> 8) / 16777216.0f * 6 - 1.5f;
        if (i >= N - ODD_PLACES) place[i / 8 % 2] = odd[i % 8];
        memcpy(&at[i], place, sizeof place);
    }
}

static void run(Shape shape, const Format &format, Settings settings) {
    state = 12345;
    cudaResourceDesc resource = make_texels(shape, format);
    choose_places(shapes[shape].extent, settings.normalized);
    cudaTextureDesc sampling = {};
    for (int axis = 0; axis < 3; axis++) sampling.addressMode[axis] = (cudaTextureAddressMode)settings.address;
    sampling.filterMode = (cudaTextureFilterMode)settings.linear;
    sampling.readMode = format.content == ANY_BITS ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    sampling.normalizedCoords = settings.normalized;
    const float border[4] = {&format == formats ? 3 : 0.3f, &format == formats ? -7 : -0.7f, 5, 0.5f};
    memcpy(sampling.borderColor, border, sizeof border);
    sampling.mipmapFilterMode = (cudaTextureFilterMode)settings.linear_levels;
    sampling.mipmapLevelBias = settings.bias;
    sampling.maxMipmapLevelClamp = LEVELS - 1;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    shapes[shape].kernel<<<1, N>>>(out, at, texture);
    cudaDeviceSynchronize();
    // A direction that is not finite points at no face.
    for (int i = 0; i < 4 * (shape == CUBE ? N - ODD_PLACES : N); i++) hash = (hash ^ ((unsigned *)out)[i]) * 16777619u + (hash >> 15);
}

static void report(Shape shape, const Format &format) {
    printf("%s of %s: %08x\n", shapes[shape].name, format.name, hash);
    hash = 0;
}

int main(void) {
    cudaMallocManaged(&at, N * sizeof *at);
    cudaMallocManaged(&out, N * sizeof *out);
    for (int shape = LINE; shape <= GATHER; shape++) {
        for (int mode = 0; mode < 16; mode++) {
            Settings plain = {mode / 8, mode / 4 % 2, mode % 4};
            Settings levels = {mode / 8, 1, 1 - mode % 2, mode / 2 % 2, mode % 2 * 1.25f};
            if (shape != CUBE || plain.normalized) run((Shape)shape, formats[0], shape == MIPMAP ? levels : plain);
        }
        report((Shape)shape, formats[0]);
    }
    for (size_t format = 1; format < sizeof formats / sizeof *formats; format++) {
        for (int shape = LINE; shape <= VOLUME; shape++) {
            for (int mode = 0; mode < 4; mode++) {
                Settings settings = {mode / 2, 0, mode % 2 ? cudaAddressModeBorder : cudaAddressModeClamp};
                run((Shape)shape, formats[format], settings);
            }
            report((Shape)shape, formats[format]);
        }
    }
    return cudaGetLastError();
}
