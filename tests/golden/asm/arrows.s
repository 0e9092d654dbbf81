; $ chime asm $file
V1 <- V2 + V3 * V4
V1 <- B + C
C <- V1 * V2
VM <- V1 > V2
V1 <- V2 % V3
V2 + V3 → V1
V2←V0+V1 （浮点加）
V1←A；V2←V1+V1
