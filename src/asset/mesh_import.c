/* OBJ and glTF through assimp. It reads through our own file functions, so that materials and
 * buffers are watched like any other source. */
#include "asset/mesh.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

enum { MOST_FILE_BYTES = 256 << 20, MOST_INDICES = 30 * 1000 * 1000 };

typedef struct Import {
  Mesh *mesh;
  Sources *sources;
  const char *path;
  bool is_obj;
  ReadFiles *files;
  const char *missing; /* A file that assimp wanted, unless it then found another of its kind. */
  Report *report;
} Import;

typedef struct OpenFile {
  struct aiFile file;
  Text bytes;
  size_t at;
} OpenFile;

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count) {
  OpenFile *open = (OpenFile *)file;
  size_t left = size ? (open->bytes.length - open->at) / size : 0;
  count = count < left ? count : left;
  memcpy(to, open->bytes.data + open->at, count * size);
  open->at += count * size;
  return count;
}

static size_t tell_file(struct aiFile *file) { return ((OpenFile *)file)->at; }
static size_t size_of_file(struct aiFile *file) { return ((OpenFile *)file)->bytes.length; }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  OpenFile *open = (OpenFile *)file;
  size_t at = offset + (origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? open->at
                                                 : open->bytes.length);
  if (at > open->bytes.length) return aiReturn_FAILURE;
  open->at = at;
  return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
  (void)mode;
  Import *import = (Import *)io->UserData;
  path = sources_intern(import->sources, path);
  ARRAY_PUSH(import->files, (ReadFile){path, file_stamp(path)});
  Text bytes = {0};
  bool exists = sources_probe(import->sources, path), is_material = text_ends_with(path, ".mtl");
  if (!exists && !import->missing) import->missing = path;
  if (!exists || !file_read(path, MOST_FILE_BYTES, &bytes, import->report)) return NULL;
  if (is_material) import->missing = NULL;
  if (is_material || text_ends_with(path, ".obj") || text_ends_with(path, ".gltf"))
    text_decode(&bytes);
  /* assimp drops an OBJ's last line unless it ends. */
  if (is_material || text_ends_with(path, ".obj")) text_put(&bytes, "\n");
  OpenFile *open = NEW(OpenFile, 1);
  *open = (OpenFile){{.ReadProc = read_file,
                      .TellProc = tell_file,
                      .FileSizeProc = size_of_file,
                      .SeekProc = seek_file},
                     bytes,
                     0};
  return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
  (void)io;
  text_free(&((OpenFile *)file)->bytes);
  free(file);
}

static double number_of(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, double otherwise) {
  ai_real number = 0;
  return aiGetMaterialFloatArray(material, key, type, index, &number, NULL) == aiReturn_SUCCESS &&
                 isfinite(number)
             ? number
             : otherwise;
}

static Color color_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, Color otherwise) {
  struct aiColor4D color;
  if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS ||
      !isfinite(color.r + color.g + color.b))
    return otherwise;
  return (Color){color.r, color.g, color.b};
}

/* glTF names its images by URI, so a space comes as %20. */
static void decode_uri(char *uri) {
  char *to = uri;
  for (; *uri; uri++, to++) {
    bool escaped = *uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
    *to = (char)(escaped ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
    if (escaped) uri += 2;
  }
  *to = '\0';
}

static MapSource map_of(const Import *import, const struct aiMaterial *material, MapKind kind) {
  /* After the proper slot comes the one that Blender's OBJ exporter, or an older assimp, uses. */
  const enum aiTextureType slots[MAP_KINDS][2] = {
      {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
      {aiTextureType_NORMALS, aiTextureType_HEIGHT},
      {aiTextureType_DIFFUSE_ROUGHNESS,
       import->is_obj ? aiTextureType_SHININESS : aiTextureType_UNKNOWN},
      {aiTextureType_METALNESS, import->is_obj ? aiTextureType_REFLECTION : aiTextureType_UNKNOWN}};
  for (int i = 0; i < 2; i++) {
    struct aiString name;
    if (aiGetMaterialTexture(material, slots[kind][i], 0, &name, NULL, NULL, NULL, NULL, NULL,
                             NULL) != aiReturn_SUCCESS ||
        !name.length)
      continue;
    long index = name.data[0] == '*' ? strtol(name.data + 1, NULL, 10) : -1;
    if (index >= 0 && index < import->mesh->embedded_count)
      return (MapSource){.embedded = &import->mesh->embedded[index]};
    if (!import->is_obj) decode_uri(name.data);
    return (MapSource){.name = memory_string(name.data)};
  }
  return (MapSource){0};
}

static bool has_map(const MeshPart *part, MapKind kind) {
  return part->maps[kind].name || part->maps[kind].embedded;
}

static MeshPart part_of(const Import *import, const struct aiMaterial *material) {
  const Color white = {1, 1, 1};
  MeshPart part = {.color = color_of(material, AI_MATKEY_BASE_COLOR,
                                     color_of(material, AI_MATKEY_COLOR_DIFFUSE, white)),
                   .emission = color_of(material, AI_MATKEY_COLOR_EMISSIVE, (Color){0}),
                   .roughness = number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 1),
                   .metallic = number_of(material, AI_MATKEY_METALLIC_FACTOR, 0)};
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) part.maps[kind] = map_of(import, material, kind);
  if (aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE))
    part.emission = (Color){0}; /* The factor alone would light it all. */
  struct aiString name = {0};
  aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  bool is_default = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
  if (!import->is_obj && !is_default) return part;

  /* In an OBJ a map replaces its number, and assimp makes up the numbers that are left out. */
  double shininess = number_of(material, AI_MATKEY_SHININESS, 0);
  if (part.roughness <= 0 || part.roughness >= 1)
    part.roughness = shininess > 0 ? 1 - sqrt(fmin(shininess, 1000) / 1000) : PLAIN_ROUGHNESS;
  if (has_map(&part, MAP_COLOR) || is_default) part.color = white;
  if (has_map(&part, MAP_ROUGHNESS)) part.roughness = 1;
  if (has_map(&part, MAP_METALLIC)) part.metallic = 1;
  return part;
}

static bool refuse(const Import *import, const char *fault) {
  return report_error(import->report, (Place){.file = import->path}, "%s", fault);
}

static bool add_part(const Import *import, const struct aiScene *scene, const struct aiMesh *from) {
  Mesh *mesh = import->mesh;
  if (!(from->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !from->mNormals ||
      from->mMaterialIndex >= scene->mNumMaterials)
    return true;
  if ((uint64_t)mesh->indices.count + 3 * (uint64_t)from->mNumFaces > MOST_INDICES ||
      (uint64_t)mesh->vertices.count + from->mNumVertices > MOST_INDICES)
    return refuse(import, "the mesh is over the limit of 10 million triangles");

  uint32_t first = (uint32_t)mesh->vertices.count;
  for (unsigned i = 0; i < from->mNumVertices; i++) {
    struct aiVector3D at = from->mVertices[i], normal = from->mNormals[i],
                      uv = from->mTextureCoords[0] ? from->mTextureCoords[0][i]
                                                   : (struct aiVector3D){0};
    if (!isfinite(at.x + at.y + at.z))
      return refuse(import, "the mesh has a position that is not a finite number");
    if (!isfinite(normal.x + normal.y + normal.z)) normal = (struct aiVector3D){0, 1, 0};
    ARRAY_PUSH(&mesh->vertices,
               (MeshVertex){{at.x, at.y, at.z}, uv.x, {normal.x, normal.y, normal.z}, 1 - uv.y});
  }
  int first_index = mesh->indices.count;
  for (const struct aiFace *face = from->mFaces; face < from->mFaces + from->mNumFaces; face++) {
    for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
      if (face->mIndices[corner] >= from->mNumVertices)
        return refuse(import, "a face of the mesh names a vertex that is not there");
      ARRAY_PUSH(&mesh->indices, first + face->mIndices[corner]);
    }
  }
  MeshPart part = part_of(import, scene->mMaterials[from->mMaterialIndex]);
  part.first_index = first_index;
  part.index_count = mesh->indices.count - first_index;
  ARRAY_PUSH(&mesh->parts, part);
  return true;
}

static bool convert(const Import *import, const struct aiScene *scene) {
  Mesh *mesh = import->mesh;
  mesh->embedded = NEW(Image, scene->mNumTextures);
  for (; mesh->embedded_count < (int)scene->mNumTextures; mesh->embedded_count++) {
    /* glTF embeds only compressed images, whose size assimp gives as a width. */
    const struct aiTexture *texture = scene->mTextures[mesh->embedded_count];
    if (!image_decode(&mesh->embedded[mesh->embedded_count], texture->pcData, texture->mWidth,
                      import->path, import->report))
      return false;
  }
  for (unsigned i = 0; i < scene->mNumMeshes; i++)
    if (!add_part(import, scene, scene->mMeshes[i])) return false;
  mesh_finish(mesh);
  return mesh->indices.count > 0 || refuse(import, "the file has no faces to draw");
}

bool mesh_import(Mesh *mesh, Sources *sources, const char *path, ReadFiles *files, Report *report) {
  Import import = {mesh, sources, path, text_ends_with(path, ".obj"), files, NULL, report};
  if (!import.is_obj && !text_ends_with(path, ".gltf") && !text_ends_with(path, ".glb"))
    return refuse(&import, "a mesh must be an .obj, .gltf or .glb file");

  struct aiPropertyStore *settings = aiCreatePropertyStore();
  aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
  unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                   aiProcess_PreTransformVertices | aiProcess_GenSmoothNormals |
                   aiProcess_JoinIdenticalVertices;
  const struct aiScene *scene = aiImportFileExWithProperties(
      path, steps, &(struct aiFileIO){open_file, close_file, (aiUserData)&import}, settings);
  aiReleasePropertyStore(settings);

  bool imported = false;
  if (import.missing && (!scene || text_ends_with(import.missing, ".mtl")))
    report_error(report, (Place){.file = path}, "the mesh needs \"%s\", which is not there",
                 import.missing);
  else if (!scene)
    report_error(report, (Place){.file = path}, "the mesh is damaged: %s", aiGetErrorString());
  else
    imported = convert(&import, scene);
  aiReleaseImport(scene);
  return imported;
}
