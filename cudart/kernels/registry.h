/* registry.h: the kernels and variables that the program's constructors announce, found by the
 * address of their stand-ins on the host. */
#ifndef CUDART_KERNELS_REGISTRY_H
#define CUDART_KERNELS_REGISTRY_H

#include "cudart/cudart.h"

/* The device code of one source file. */
typedef struct CodeImage {
    const void *bytes;
    jitcu_module *module; /* NULL until loaded; shared by images that had to be linked */
    bool has_managed;
    bool in_use; /* something refers into the module, so it cannot be linked anew */
} CodeImage;

typedef enum SymbolKind {
    SYMBOL_KERNEL,
    SYMBOL_VARIABLE,
    SYMBOL_MANAGED,
    SYMBOL_REFERENCE /* to a texture or a surface */
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    CodeImage *image;
    const char *name;
    void *host;
    /* Once resolved, a kernel or a variable. */
    jitcu_kernel *kernel;
    void *address;
    size_t size;

    int carveout;                       /* a kernel's preference, in percent */
    uint64_t initial_hash;              /* of a managed variable, to tell whether it has changed */
    enum cudaTextureReadMode read_mode; /* of a texture reference */
} Symbol;

/* These load the program's device code if need be. */
cudaError_t find_kernel(const void *host, Symbol **symbol);
cudaError_t find_variable(const void *host, Symbol **symbol);
cudaError_t find_reference(const void *host, Symbol **symbol);

#endif
