in float v_height;
out vec4 o_color;

void main() { o_color = vec4(v_height, 0, 0, 1); }
