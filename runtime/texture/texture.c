/* texture.c: checks the description of a texture and turns it into what kernels read.
 * The sampling itself is device code, in include/cuda/texture/. */
#include "cuda/texture/layout.h"
#include "jitcu_texture.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/sized.h"
#include "support/common.h"

#include <math.h>

/* Fixed-point coordinates must fit an int. Only a texture of one row can be longer, for fetches. */
enum { MAX_SIDE = 1 << 17, MAX_LEVELS = 18 };

/* The levels run on past the one that a texture declares. */
typedef union Description {
    struct __jitcu_texture texture;
    struct {
        char head[offsetof(struct __jitcu_texture, levels)];
        struct __jitcu_level levels[MAX_LEVELS];
    };
} Description;

static const char *format_problem(const jitcu_texture_options *options)
{
    bool is_float = options->kind == JITCU_TYPE_FLOAT;
    if (!is_float && options->kind != JITCU_TYPE_SIGNED && options->kind != JITCU_TYPE_UNSIGNED)
        return "its kind must be signed, unsigned or float";
    if (!is_power_of_two(options->channels) || options->channels > 4)
        return "it must have 1, 2 or 4 channels";
    if (!is_power_of_two(options->channel_bytes) || options->channel_bytes > 4 ||
        (is_float && options->channel_bytes == 1))
        return "a channel must have 2 or 4 bytes, or 1 if it is an integer";
    if (options->normalized_values && (is_float || options->channel_bytes == 4))
        return "only 8- and 16-bit integers can be read as normalized values";
    if ((options->linear || options->linear_levels) && !is_float && !options->normalized_values)
        return "integers can be filtered only when they are read as normalized values";
    for (int axis = 0; axis < 3; axis++)
        if ((unsigned)options->address[axis] > JITCU_ADDRESS_BORDER)
            return "an address mode is unknown";
    return NULL;
}

static const char *shape_problem(const jitcu_texture_options *options)
{
    size_t texel = options->channels * options->channel_bytes, row = options->pitch / texel;
    if (!options->texels)
        return "it has no texels";
    if ((uintptr_t)options->texels % texel || options->pitch % texel)
        return "its start and its pitch must be aligned to a texel";
    if (row < options->width)
        return "its pitch is less than a row";
    if (options->levels > MAX_LEVELS || (options->levels > 1 && row != options->width))
        return "a mipmap has at most 18 levels, and no gap between rows";
    bool is_sampled = options->height > 1 || options->linear || options->normalized_coordinates;
    if (is_sampled && !options->width)
        return "its width is 0";
    if (options->height > MAX_SIDE || options->depth > MAX_SIDE ||
        (is_sampled && options->width > MAX_SIDE))
        return "a side is longer than 131072 texels";
    /* Kernels index texels of over 4 bytes by the word. */
    if (row > (INT32_MAX - 3) / divide_up(texel, 4) / options->height / options->depth)
        return "it has 2^31 texels or words, or more";
    return NULL;
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The border is filtered like any texel, so it has no more precision than one. */
static uint32_t border_channel(const jitcu_texture_options *options, unsigned channel, float unit)
{
    enum { BITS_THAT_A_HALF_LACKS = 0x1fff };
    float value = channel < options->channels ? options->border[channel] : 0;
    if (options->normalized_values) {
        float scaled = fminf(fmaxf(value, options->kind == JITCU_TYPE_SIGNED ? -1 : 0), 1) * unit;
        return (int32_t)copysignf(ceilf(fabsf(scaled) - 0.5F), scaled);
    }
    bool is_half = options->kind == JITCU_TYPE_FLOAT && options->channel_bytes == 2;
    return bits_of(value) & (is_half ? ~BITS_THAT_A_HALF_LACKS : ~0);
}

static void describe_format(const jitcu_texture_options *options, struct __jitcu_texture *texture)
{
    texture->texel_bytes = options->channels * options->channel_bytes;
    texture->index_up = MAX(__builtin_ctz(texture->texel_bytes) - 2, 0);
    texture->index_down = MAX(2 - __builtin_ctz(texture->texel_bytes), 0);
    texture->channels = options->channels;
    texture->channel_bits = 8 * options->channel_bytes;
    texture->is_signed = options->kind == JITCU_TYPE_SIGNED;
    if (options->kind == JITCU_TYPE_FLOAT && options->channel_bytes == 2)
        texture->read_as = __JITCU_READ_HALF;
    if (options->normalized_values) {
        texture->read_as = __JITCU_READ_NORMALIZED;
        texture->unit = (1 << (texture->channel_bits - texture->is_signed)) - 1;
    }
    for (unsigned channel = 0; channel < 4; channel++)
        texture->border[channel] = border_channel(options, channel, texture->unit);
}

static int address_mode(const jitcu_texture_options *options, int axis)
{
    jitcu_address_mode mode = options->address[axis];
    bool repeats = mode == JITCU_ADDRESS_WRAP || mode == JITCU_ADDRESS_MIRROR;
    return repeats && !options->normalized_coordinates ? __JITCU_CLAMP : (int)mode;
}

static int in_256ths(float level, int least, int most)
{
    return (int)(256 * fminf(fmaxf(level, least), most));
}

static void describe_sampling(const jitcu_texture_options *options, struct __jitcu_texture *texture)
{
    texture->normalized = options->normalized_coordinates;
    texture->address_x = address_mode(options, 0);
    texture->address_y = address_mode(options, 1);
    texture->address_z = address_mode(options, 2);
    for (int axis = 0; axis < 3; axis++)
        texture->has_border |= options->address[axis] == JITCU_ADDRESS_BORDER;
    texture->linear = options->linear;
    texture->linear_levels = options->linear_levels;
    texture->level_bias = in_256ths(options->level_bias, -MAX_LEVELS, MAX_LEVELS);
    texture->max_level = in_256ths(options->max_level, 0, options->levels - 1);
    texture->min_level = MIN(in_256ths(options->min_level, 0, MAX_LEVELS), texture->max_level);
}

static int halved(size_t size, unsigned times)
{
    return MAX(size >> times, 1);
}

static void describe_levels(const jitcu_texture_options *options, struct __jitcu_level *levels)
{
    size_t texel = options->channels * options->channel_bytes;
    char *start = options->texels;
    for (unsigned i = 0; i < options->levels; i++) {
        size_t into_word = (uintptr_t)start % sizeof(unsigned);
        struct __jitcu_level *level = &levels[i];
        *level = (struct __jitcu_level){.texels = start,
                                        .words = (const unsigned *)(start - into_word),
                                        .origin = into_word / texel,
                                        .width = options->width ? halved(options->width, i) : 0,
                                        .height = halved(options->height, i),
                                        .depth = halved(options->depth, options->layered ? 0 : i),
                                        .row = halved(options->pitch / texel, i)};
        level->slice = level->row * level->height;
        start += (size_t)level->slice * level->depth * texel;
    }
}

static jitcu_error *complete(jitcu_texture_options *options)
{
    options->height = MAX(options->height, 1);
    options->depth = MAX(options->depth, 1);
    options->levels = MAX(options->levels, 1);
    if (!options->pitch)
        options->pitch = options->width * options->channels * options->channel_bytes;
    const char *problem = format_problem(options);
    if (!problem)
        problem = shape_problem(options);
    if (problem)
        return error_new(JITCU_ERROR_ARGUMENT, "cannot make the texture: %s", problem);
    return NULL;
}

jitcu_error *jitcu_texture_create(jitcu_context *context, const jitcu_texture_options *options,
                                  jitcu_texture *texture)
{
    *texture = 0;
    jitcu_texture_options ours;
    jitcu_error *error = SIZED_READ(&ours, options);
    if (!error)
        error = complete(&ours);
    if (error)
        return error;
    Description description = {0};
    describe_format(&ours, &description.texture);
    describe_sampling(&ours, &description.texture);
    describe_levels(&ours, description.levels);
    size_t size = sizeof description.head + ours.levels * sizeof *description.levels;
    void *memory = memory_allocate(&context->memory, JITCU_MEMORY_TEXTURE, size);
    if (!memory)
        return error_out_of_memory();
    *texture = (uintptr_t)memory;
    return jitcu_copy(context, memory, &description, size);
}

jitcu_error *jitcu_texture_free(jitcu_context *context, jitcu_texture texture)
{
    void *memory = (void *)texture;
    if (!memory || memory_remove(&context->memory, memory, KIND_BIT(JITCU_MEMORY_TEXTURE)))
        return NULL;
    return error_new(JITCU_ERROR_ARGUMENT, "cannot free %p: it is no texture", memory);
}
