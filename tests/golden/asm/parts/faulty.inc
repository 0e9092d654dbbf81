        LV      V1
