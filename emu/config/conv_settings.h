// The words of conv_settings.def, in order.
#pragma once

enum { DESIGN_B1, DESIGN_B2, DESIGN_F, DESIGN_R1, DESIGN_R2, DESIGN_W1, DESIGN_W2, DESIGN_COUNT };
enum { DATAFLOW_OS, DATAFLOW_WS, DATAFLOW_IS, DATAFLOW_UNROLLED };
enum { LARGEST_LOOP = 1 << 24 };
