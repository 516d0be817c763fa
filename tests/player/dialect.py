"""Runs a class of tests again on OpenGL ES 3.0, with none of the extensions that are optional."""

OPTIONAL = ("GL_OES_texture_float_linear", "GL_EXT_float_blend", "GL_EXT_depth_clamp",
            "GL_EXT_clip_control", "GL_EXT_texture_filter_anisotropic")
EMBEDDED = {"EELGRASS_OPENGL": "es", "MESA_GLES_VERSION_OVERRIDE": "3.0",
            "MESA_EXTENSION_OVERRIDE": " ".join("-" + name for name in OPTIONAL),
            # So that a player which fell back on the desktop's OpenGL would fail.
            "MESA_GL_VERSION_OVERRIDE": "2.1"}


class Embedded:
    """Goes first among a test class's bases."""

    def play(self, *arguments, env=None, **options):
        return super().play(*arguments, env={**EMBEDDED, **(env or {})}, **options)
