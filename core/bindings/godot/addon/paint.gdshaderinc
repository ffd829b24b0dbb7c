// The paint of shapes and trails. looks.gd puts the render modes and switches before it.

uniform sampler2D picture : source_color, hint_default_white, filter_linear_mipmap, repeat_disable;
uniform ivec2 frames = ivec2(1);
uniform float roughness = 1.0;
uniform float metallic = 0.0;

varying vec2 place;

void vertex() {
	int count = frames.x * frames.y;
	int frame = min(int(INSTANCE_CUSTOM.x * float(count)), count - 1);

	UV = (UV + vec2(ivec2(frame % frames.x, frame / frames.x))) / vec2(frames);
	place = 2.0 * VERTEX.xy;
}

void fragment() {
	vec4 paint = COLOR * texture(picture, UV);

	ALBEDO = paint.rgb;
	ROUGHNESS = roughness;
	METALLIC = metallic;
#if defined(SPOT)
	paint.a *= pow(max(1.0 - dot(place, place), 0.0), 2.0);
#elif defined(PUFF)
	paint.a *= smoothstep(0.0, 1.0, abs(dot(NORMAL, VIEW)));
#endif
#ifdef BLENDED
	ALPHA = paint.a;
#endif
}
