// A glTF's container and its JSON.
//
// tinygltf gets a copy of the JSON, for it recurses without limit, opens every buffer and image
// itself, and refuses what compressed files have: buffers with no data, and indices with no view.
#include "asset/gltf.h"

#include <cfloat>
#include <set>

namespace {

constexpr std::string_view KNOWN_EXTENSIONS[] = {"EXT_mesh_gpu_instancing",
                                                 "EXT_meshopt_compression",
                                                 "EXT_texture_webp",
                                                 "KHR_draco_mesh_compression",
                                                 "KHR_materials_emissive_strength",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_unlit",
                                                 "KHR_mesh_quantization",
                                                 "KHR_texture_transform"};
// What tinygltf's structs take for an item of a list, such as "{}".
constexpr double BYTES_PER_ITEM = 1024, BYTES_PER_MATERIAL = 4096;

uint32_t word_at(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

Value *member_of(Value *object, const char *key) {
  return const_cast<Value *>(value_get(object, key));
}

template <typename Visit> void each_in(Value *object, const char *key, Visit visit) {
  Value *list = member_of(object, key);
  for (int i = 0; list && i < list->count; i++) visit(&list->items[i]);
}

void move_indices(const Reading &reading, Value *primitive) {
  Value *attributes = member_of(primitive, "attributes");
  bool is_sound = attributes && attributes->kind == VALUE_OBJECT;
  if (const Value *indices = value_get(primitive, "indices"); indices && is_sound)
    value_put(attributes, INDICES, value_copy(indices));
  for (int i = 0; is_sound && i < attributes->count; i++) {
    const Value &index = attributes->items[i];
    is_sound = index.kind == VALUE_NUMBER && index.number == floor(index.number) &&
               std::abs(index.number) <= INT32_MAX;
  }
  // tinygltf would drop it without a word.
  if (!is_sound) reading.damaged("a primitive's attributes are not a set of accessors");
  if (Value *indices = member_of(primitive, "indices")) value_replace(indices, Value{});
}

// A channel that an extension aims has no node.
void aim_channel(Value *channel) {
  Value *target = member_of(channel, "target");
  if (target && target->kind == VALUE_OBJECT && !value_get(target, "node"))
    value_put(target, "node", value_number(-1));
}

bool is_left_out(std::string_view key, int depth) {
  return key == "extras" || key == "min" || key == "max" ||
         (depth == 0 &&
          (key == "buffers" || key == "images" || key == "cameras" || key == "extensions"));
}

// tinygltf would take a word in one of these for its default.
void check_numbers(const Reading &reading, const Value &value, int depth) {
  constexpr std::string_view NUMERIC[] = {"alphaCutoff",
                                          "baseColorFactor",
                                          "bufferView",
                                          "byteOffset",
                                          "byteStride",
                                          "children",
                                          "emissiveFactor",
                                          "index",
                                          "inverseBindMatrices",
                                          "joints",
                                          "material",
                                          "matrix",
                                          "mesh",
                                          "metallicFactor",
                                          "mode",
                                          "nodes",
                                          "rotation",
                                          "roughnessFactor",
                                          "scale",
                                          "skin",
                                          "source",
                                          "texCoord",
                                          "translation",
                                          "weights"};
  auto is_number = [](const Value &item) { return item.kind == VALUE_NUMBER; };
  for (int i = 0; i < value.count; i++) {
    const Value &item = value.items[i];
    std::string_view key = item.key ? item.key : "";
    if (is_left_out(key, depth) || key == "extensions") continue;
    bool is_fit =
        item.kind == VALUE_NULL || is_number(item) ||
        (item.kind == VALUE_ARRAY && std::all_of(item.items, item.items + item.count, is_number));
    if (!is_fit && depth > 0 && std::count(std::begin(NUMERIC), std::end(NUMERIC), key))
      reading.refuse_at({reading.path, item.span.line, item.span.column},
                        "the mesh is damaged: \"" + std::string(key) + "\" takes only numbers");
    check_numbers(reading, item, depth + 1);
  }
}

void write_string(const char *string, std::string &out) {
  bool is_utf8 = text_is_utf8(string);
  out += '"';
  for (char byte : std::string_view(string)) {
    auto code = static_cast<unsigned char>(byte);
    if (byte == '"' || byte == '\\') out += '\\';
    out += code < ' ' || (code > 127 && !is_utf8) ? '?' : byte;
  }
  out += '"';
}

void write_copy(const Value &value, int depth, std::string &out) {
  char number[32];
  switch (value.kind) {
  case VALUE_NULL: out += "null"; return;
  case VALUE_BOOL: out += value.number != 0 ? "true" : "false"; return;
  case VALUE_STRING: write_string(value.string, out); return;
  case VALUE_NUMBER:
    snprintf(number, sizeof number, "%.17g", clamp(value.number, -FLT_MAX, FLT_MAX));
    out += number;
    return;
  default: break;
  }
  bool is_object = value.kind == VALUE_OBJECT;
  const char *comma = "";
  out += is_object ? '{' : '[';
  for (int i = 0; i < value.count; i++) {
    const Value &item = value.items[i];
    if (is_object && is_left_out(item.key, depth)) continue;
    out += comma;
    comma = ",";
    if (is_object) write_string(item.key, out), out += ':';
    write_copy(item, depth + 1, out);
  }
  out += is_object ? '}' : ']';
}

// Such as `A, B and C`, or "".
std::string unknown_among(const Value *names, std::string_view excused = {}) {
  constexpr size_t MOST_NAMED = 20;
  std::set<std::string> unknown;
  for (int i = 0; names && i < names->count && unknown.size() < MOST_NAMED; i++) {
    const char *name = names->items[i].string;
    if (name && name != excused &&
        !std::count(std::begin(KNOWN_EXTENSIONS), std::end(KNOWN_EXTENSIONS), name))
      unknown.insert(json_quote(&names->items[i]).text);
  }
  std::string list;
  for (const std::string &name : unknown)
    list += (list.empty() ? "" : name == *unknown.rbegin() ? " and " : ", ") + name;
  return list;
}

void check_version(const Reading &reading, const Value &json) {
  const Value *asset = value_get(&json, "asset"),
              *version = asset ? value_get(asset, "version") : nullptr;
  if (!version) reading.damaged("it has no asset.version, as every glTF does");
  if (version->string ? version->string[0] != '2' : version->number != 2)
    reading.refuse("this is glTF %s, and the player reads glTF 2.0; export it again as that",
                   json_quote(version).text);
}

void check_extensions(const Reading &reading, const Value &json) {
  // Blender calls its lights required, but the meshes are whole without them.
  std::string needed = unknown_among(value_get(&json, "extensionsRequired"), "KHR_lights_punctual"),
              used = unknown_among(value_get(&json, "extensionsUsed"));
  if (!needed.empty())
    reading.refuse("the mesh requires %s, which the player does not have; export it without that",
                   needed.c_str());
  if (!used.empty())
    report_warning({reading.path, 0, 0}, "the mesh is drawn without %s, which the player ignores",
                   used.c_str());
}

} // namespace

Gltf::Gltf(Reading &of) : reading(of) {
  reading.read(reading.path, &file);
  parse(open_container());
}

std::string_view Gltf::open_container() {
  constexpr size_t HEADER = 12, CHUNK_HEADER = 8;
  std::string_view bytes = file.view(), text;
  if (bytes.substr(0, 4) != "glTF") {
    text_decode(&file);
    return file.view();
  }
  if (bytes.size() < HEADER || word_at(bytes, 8) > bytes.size())
    reading.damaged("the file is cut short");
  if (word_at(bytes, 4) != 2)
    reading.refuse("this is glTF %u, and the player reads glTF 2.0; export it again as that",
                   word_at(bytes, 4));
  bytes = bytes.substr(0, std::max<size_t>(word_at(bytes, 8), HEADER)).substr(HEADER);
  while (bytes.size() >= CHUNK_HEADER && binary_chunk.empty()) {
    size_t length = word_at(bytes, 0);
    if (length > bytes.size() - CHUNK_HEADER) reading.damaged("the file is cut short");
    std::string_view kind = bytes.substr(4, 3), chunk = bytes.substr(CHUNK_HEADER, length);
    if (kind == "JSO" && text.empty()) text = chunk;
    if (kind == "BIN") binary_chunk = chunk;
    bytes.remove_prefix(std::min(bytes.size(), CHUNK_HEADER + (length + 3) / 4 * 4));
  }
  // Some writers pad with zeros.
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

void Gltf::parse(std::string_view text) {
  if (text.empty()) reading.damaged("it has no JSON");
  reading.spend(static_cast<double>(json_footprint(text.data(), text.size())));
  Report faults = {};
  bool parsed = json_parse(reading.path, text.data(), text.size(), &json, &faults);
  if (!parsed) report_move(reading.report, &faults);
  report_clear(&faults);
  if (!parsed) throw Refusal{};
  check_version(reading, json);
  check_extensions(reading, json);
  check_numbers(reading, json, 0);

  for (int i = 0; i < json.count; i++) {
    bool is_materials = std::string_view(json.items[i].key) == "materials";
    reading.spend(json.items[i].count * (is_materials ? BYTES_PER_MATERIAL : BYTES_PER_ITEM));
  }
  each_in(&json, "meshes", [&](Value *mesh) {
    each_in(mesh, "primitives", [&](Value *primitive) { move_indices(reading, primitive); });
  });
  each_in(&json, "animations", [](Value *clip) { each_in(clip, "channels", aim_channel); });
  std::string copy, error, warning;
  write_copy(json, 0, copy);
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, copy.data(),
                                                static_cast<unsigned>(copy.size()), "",
                                                tinygltf::NO_REQUIRE)) {
    // It lists what it could do without, too. The last line is what stopped it.
    error.erase(error.find_last_not_of(".\n") + 1);
    reading.damaged("%s", error.substr(error.rfind('\n') + 1).c_str());
  }
}

void Gltf::refuse_index(const char *kind, int index) const {
  reading.damaged("it names %s %d, which is not there", kind, index);
}

const Value &Gltf::entry(const char *list, int index, const char *kind) const {
  const Value *items = value_get(&json, list);
  if (!items || index < 0 || index >= items->count) refuse_index(kind, index);
  return items->items[index];
}

Member extension_of(const tinygltf::ExtensionMap &extensions, const char *name) {
  auto found = extensions.find(name);
  return {found == extensions.end() ? nullptr : &found->second};
}

Member Member::operator[](const char *key) const {
  return {value && value->Has(key) ? &value->Get(key) : nullptr};
}

double Member::number(double otherwise) const {
  return value && value->IsNumber() ? value->GetNumberAsDouble() : otherwise;
}

double Member::item(size_t index, double otherwise) const {
  bool has = value && index < value->ArrayLen();
  return Member{has ? &value->Get(static_cast<int>(index)) : nullptr}.number(otherwise);
}

int Member::index() const { return static_cast<int>(clamp(number(-1), INT32_MIN, INT32_MAX)); }

std::string Member::string() const {
  return value && value->IsString() ? value->Get<std::string>() : "";
}
