/* build_id.c: reads the GNU build ID from memory, or makes do with the file's size and time. */
#include "jit/cache/build_id.h"

#include <link.h>
#include <sys/stat.h>

typedef struct Search {
    uintptr_t address;
    CacheKey *key;
} Search;

static bool holds(const struct dl_phdr_info *object, uintptr_t address)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

static bool add_note(CacheKey *key, const char *notes, size_t size, size_t alignment)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        size_t description = round_up(at + sizeof *note + note->n_namesz, alignment);
        if (note->n_type == NT_GNU_BUILD_ID) {
            cache_key_add(key, notes + description, note->n_descsz);
            return true;
        }
        at = round_up(description + note->n_descsz, alignment);
    }
    return false;
}

static void add_file(CacheKey *key, const char *path)
{
    struct stat status = {0};
    stat(*path ? path : "/proc/self/exe", &status);
    cache_key_add_number(key, status.st_size);
    cache_key_add(key, &status.st_mtim, sizeof status.st_mtim);
}

static int visit(struct dl_phdr_info *object, size_t size, void *argument)
{
    (void)size;
    Search *search = argument;
    if (!holds(object, search->address))
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE &&
            add_note(search->key, (const char *)(object->dlpi_addr + segment->p_vaddr),
                     segment->p_memsz, MAX(segment->p_align, 4)))
            return 1;
    }
    add_file(search->key, object->dlpi_name);
    return 1;
}

void build_id_add(CacheKey *key, const void *address)
{
    Search search = {(uintptr_t)address, key};
    dl_iterate_phdr(visit, &search);
}
