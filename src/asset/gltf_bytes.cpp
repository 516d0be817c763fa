// A glTF's buffers, views and images. Each is read when something that is shown first needs it.
#include "asset/gltf.h"

#include <meshoptimizer.h>

namespace {

bool is_data(std::string_view uri) { return uri.substr(0, 5) == "data:"; }

// A space comes as %20.
std::string decode_uri(const char *uri) {
  std::string name;
  for (; *uri; uri++) {
    bool is_escape = *uri == '%' && isxdigit(static_cast<unsigned char>(uri[1])) &&
                     isxdigit(static_cast<unsigned char>(uri[2]));
    name += is_escape ? static_cast<char>(std::stoi(std::string(uri + 1, 2), nullptr, 16)) : *uri;
    if (is_escape) uri += 2;
  }
  return name;
}

const char *uri_of(const Value &entry) {
  const Value *uri = value_get(&entry, "uri");
  return uri ? uri->string : nullptr;
}

std::string_view view_of(const std::vector<unsigned char> &bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

// meshoptimizer asserts what it needs of counts and strides, so those are checked first.
bool decode_meshopt(const std::string &mode, unsigned char *to, size_t count, size_t stride,
                    std::string_view packed) {
  const auto *from = reinterpret_cast<const unsigned char *>(packed.data());
  if (mode == "ATTRIBUTES")
    return stride % 4 == 0 &&
           meshopt_decodeVertexBuffer(to, count, stride, from, packed.size()) == 0;
  if (stride != 2 && stride != 4) return false;
  if (mode == "TRIANGLES")
    return count % 3 == 0 && meshopt_decodeIndexBuffer(to, count, stride, from, packed.size()) == 0;
  return mode == "INDICES" &&
         meshopt_decodeIndexSequence(to, count, stride, from, packed.size()) == 0;
}

bool undo_filter(const std::string &filter, unsigned char *bytes, size_t count, size_t stride) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
    meshopt_decodeFilterOct(bytes, count, stride);
  else if (filter == "QUATERNION" && stride == 8)
    meshopt_decodeFilterQuat(bytes, count, stride);
  else if (filter == "EXPONENTIAL" && stride % 4 == 0)
    meshopt_decodeFilterExp(bytes, count, stride);
  else
    return filter.empty() || filter == "NONE";
  return true;
}

} // namespace

// tinygltf decodes only the few media types that it knows.
std::vector<unsigned char> Gltf::decode_data(const char *uri) {
  const char *start = strstr(uri, ";base64,");
  std::vector<unsigned char> bytes;
  std::string type;
  reading.spend(static_cast<double>(strlen(uri)));
  if (!start || !tinygltf::DecodeDataURI(
                    &bytes, type, std::string("data:application/octet-stream") + start, 0, false))
    reading.damaged("a data URI holds no base64");
  return bytes;
}

std::string_view Gltf::buffer(int index) {
  const char *uri = uri_of(entry("buffers", index, "buffer"));
  if (!uri) return index == 0 ? binary_chunk : std::string_view();
  auto [place, is_new] = buffers.try_emplace(index);
  OwnedText &bytes = place->second;
  if (is_new && is_data(uri)) {
    std::vector<unsigned char> data = decode_data(uri);
    text_add(&bytes, view_of(data).data(), data.size());
  } else if (is_new) {
    std::string name = decode_uri(uri);
    const char *path = reading.find(name);
    path_use_slashes(name.data());
    if (!path) path = reading.find(path_name(name.c_str()));
    if (!path) reading.refuse_missing(name);
    reading.read(path, &bytes);
  }
  return bytes.view();
}

std::string_view Gltf::slice(int view, int index, double offset, double length) {
  std::string_view bytes = buffer(index);
  if (offset < 0 || length < 0 || offset + length > static_cast<double>(bytes.size()))
    reading.damaged("buffer view %d runs past the end of buffer %d, which has %zu bytes", view,
                    index, bytes.size());
  return bytes.substr(static_cast<size_t>(offset), static_cast<size_t>(length));
}

std::string_view Gltf::expand(int view, Member meshopt) {
  constexpr double MOST_STRIDE = 256, BEST_RATIO = 128;
  auto [place, is_new] = expanded_views.try_emplace(view);
  std::vector<unsigned char> &bytes = place->second;
  if (!is_new) return view_of(bytes);
  std::string_view packed = slice(view, meshopt["buffer"].index(), meshopt["byteOffset"].number(0),
                                  meshopt["byteLength"].number(0));
  double count = meshopt["count"].number(0), stride = meshopt["byteStride"].number(0);
  bool is_sound = count >= 1 && stride >= 1 && stride <= MOST_STRIDE &&
                  count * stride <= BEST_RATIO * static_cast<double>(packed.size());
  if (is_sound) {
    reading.spend(count * stride);
    auto items = static_cast<size_t>(count), size = static_cast<size_t>(stride);
    bytes.resize(items * size);
    is_sound = decode_meshopt(meshopt["mode"].string(), bytes.data(), items, size, packed) &&
               undo_filter(meshopt["filter"].string(), bytes.data(), items, size);
  }
  if (!is_sound) reading.damaged("the meshopt data of buffer view %d cannot be unpacked", view);
  return view_of(bytes);
}

std::string_view Gltf::view(int index) {
  const tinygltf::BufferView &given = at(model.bufferViews, index, "buffer view");
  if (Member meshopt = extension_of(given.extensions, "EXT_meshopt_compression"))
    return expand(index, meshopt);
  return slice(index, given.buffer, static_cast<double>(given.byteOffset),
               static_cast<double>(given.byteLength));
}

void Gltf::find_image(int index, bool is_opaque, MapSource &map) {
  const Value &given = entry("images", index, "image"), *in_view = value_get(&given, "bufferView");
  const char *uri = uri_of(given);
  auto [place, is_new] = images.try_emplace({index, is_opaque});
  MapSource &found = place->second;
  if (is_new && uri && !is_data(uri)) {
    found.name = mesh_keep_name(reading.mesh, decode_uri(uri).c_str());
  } else if (is_new) {
    if (!uri && (!in_view || in_view->kind != VALUE_NUMBER))
      reading.damaged("image %d has neither a URI nor a buffer view", index);
    std::vector<unsigned char> data = uri ? decode_data(uri) : std::vector<unsigned char>();
    std::string_view bytes =
        uri ? view_of(data) : view(static_cast<int>(clamp(in_view->number, -1, INT32_MAX)));
    reading.spend(static_cast<double>(bytes.size()));
    OwnedText copy;
    text_add(&copy, bytes.data(), bytes.size());
    ImageFile source = {};
    source.bytes = &copy, source.path = reading.path;
    source.limits = &reading.sources->limits, source.room = reading.room;
    Image image = {};
    if (!image_decode(&image, source, is_opaque, reading.report)) throw Refusal{};
    auto *kept = static_cast<Image *>(memory_copy(&image, sizeof image));
    append(reading.mesh->embedded, &kept, 1);
    reading.room -= std::min(reading.room, image_footprint(kept));
    found.embedded = kept;
  }
  map.name = found.name, map.embedded = found.embedded;
}
