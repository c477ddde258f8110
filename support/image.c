/* image.c: writes and reads the envelope of device code. */
#include "support/image.h"

typedef struct Header {
    char magic[8];
    uint32_t version, arch;
    uint64_t bitcode_size;
} Header;

_Static_assert(sizeof(Header) == IMAGE_HEADER_SIZE, "the header is a stored format");

static const char magic[8] = {'j', 'i', 't', 'c', 'u', 'D', 'E', 'V'};

Bytes image_wrap(Arena *arena, Bytes bitcode, unsigned arch)
{
    Header header = {.version = IMAGE_VERSION, .arch = arch, .bitcode_size = bitcode.size};
    memcpy(header.magic, magic, sizeof magic);
    size_t size = sizeof header + round_up(bitcode.size, 8);
    char *bytes = arena_alloc(arena, size);
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, bitcode.data, bitcode.size);
    return (Bytes){bytes, size};
}

const char *image_open(Bytes bytes, Image *image)
{
    Header header;
    if (bytes.size < sizeof header || memcmp(bytes.data, magic, sizeof magic) != 0)
        return "the device code was not made by jitcu";
    memcpy(&header, bytes.data, sizeof header);
    if (header.version > IMAGE_VERSION)
        return "the device code was made by a newer release of jitcu";
    if (header.bitcode_size > (bytes.size - sizeof header) / 8 * 8)
        return "the device code is cut short";
    *image = (Image){
        .version = header.version,
        .arch = header.arch,
        .bitcode = {(const char *)bytes.data + sizeof header, header.bitcode_size},
        .size = sizeof header + round_up(header.bitcode_size, 8),
    };
    return NULL;
}
