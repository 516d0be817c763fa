in vec2 v_corner;
in vec3 v_light;
out vec4 o_color;

void main() { o_color = vec4(v_light * max(1.0 - dot(v_corner, v_corner), 0.0), 0); }
