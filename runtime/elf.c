/* elf.c: reads images out of the section .nv_fatbin, where the linker has laid them end to end. */
#include "runtime/elf.h"

#include "support/image.h"

#include <ar.h>
#include <gelf.h>

static const char damaged[] = "the file is damaged";

static bool has_magic(Bytes file, const char *magic)
{
    return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

bool elf_is_binary(Bytes file)
{
    return has_magic(file, ELFMAG) || has_magic(file, ARMAG);
}

static const char *split_section(const char *bytes, size_t size, Arena *arena, ImageList *found)
{
    for (size_t at = 0; at < size;) {
        Image image;
        if (bytes[at] == 0) { /* padding */
            at++;
            continue;
        }
        const char *problem = image_open((Bytes){bytes + at, size - at}, &image);
        if (problem)
            return problem;
        VEC_PUSH(arena, *found, {arena_copy(arena, bytes + at, image.size), image.size});
        at += image.size;
    }
    return NULL;
}

static const char *read_object(Elf *elf, Arena *arena, ImageList *found)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return damaged;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || !text_equal(name, ".nv_fatbin"))
            continue;
        Elf_Data *data = elf_rawdata(section, NULL);
        const char *problem =
            data && data->d_buf ? split_section(data->d_buf, data->d_size, arena, found) : damaged;
        if (problem)
            return problem;
    }
    return NULL;
}

static const char *read_archive(Elf *archive, Arena *arena, ImageList *found)
{
    const char *problem = NULL;
    Elf_Cmd next = ELF_C_READ_MMAP;
    for (Elf *member; !problem && (member = elf_begin(-1, next, archive)); elf_end(member)) {
        if (elf_kind(member) == ELF_K_ELF)
            problem = read_object(member, arena, found);
        next = elf_next(member);
    }
    return problem;
}

const char *elf_find_images(Bytes file, Arena *arena, ImageList *found)
{
    if (!elf_is_binary(file))
        return "the file is not an object, a library or an executable";
    elf_version(EV_CURRENT);
    /* libelf wants memory that is aligned and that it may write to. */
    Elf *elf = elf_memory(arena_copy(arena, file.data, file.size), file.size);
    if (!elf)
        return damaged;
    size_t before = found->count;
    const char *problem =
        (elf_kind(elf) == ELF_K_AR ? read_archive : read_object)(elf, arena, found);
    elf_end(elf);
    return problem || found->count > before ? problem : "the file holds no device code";
}
