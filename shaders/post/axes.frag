in vec3 v_color;
out vec4 o_color;

void main() { o_color = vec4(0.2 + 0.8 * v_color, 1); }
