in vec2 v_corner;
in float v_strength;
out vec4 o_color;

void main() { o_color = vec4(0, 0, 0, v_strength * (1.0 - smoothstep(0.3, 1.0, length(v_corner)))); }
