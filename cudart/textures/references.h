/* references.h: texture and surface references, the form from before objects. */
#ifndef CUDART_TEXTURES_REFERENCES_H
#define CUDART_TEXTURES_REFERENCES_H

#include "cudart/cudart.h"

/* Comes before each launch, since programs set a reference's modes after binding it too. */
cudaError_t references_refresh(void);
/* For a reset, which takes the objects behind them away. */
void references_forget_all(void);

#endif
