/* nvToolsExt.h: where NVTX lived before its third version. */
#include "nvtx3/nvToolsExt.h"
