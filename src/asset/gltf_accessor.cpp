// A glTF's accessors as plain numbers: strided, sparse, quantized or all zeros.
#include "asset/gltf.h"

namespace {

template <typename Number> double load(const char *at) {
  Number number;
  memcpy(&number, at, sizeof number);
  return number;
}

struct Component {
  int type;
  bool is_index;
  size_t size;
  double full_scale;
  double (*load)(const char *at);
};

constexpr Component COMPONENTS[] = {
    {TINYGLTF_COMPONENT_TYPE_BYTE, false, 1, INT8_MAX, load<int8_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, true, 1, UINT8_MAX, load<uint8_t>},
    {TINYGLTF_COMPONENT_TYPE_SHORT, false, 2, INT16_MAX, load<int16_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, true, 2, UINT16_MAX, load<uint16_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, true, 4, UINT32_MAX, load<uint32_t>},
    {TINYGLTF_COMPONENT_TYPE_FLOAT, false, 4, 1, load<float>}};

const Component *component_of(int type) {
  for (const Component &component : COMPONENTS)
    if (component.type == type) return &component;
  return nullptr;
}

size_t width_of(const tinygltf::Accessor &accessor) {
  return static_cast<size_t>(
      tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)));
}

// Elements in a buffer view.
struct Run {
  const char *start;
  size_t stride;
};

Run run_of(Gltf &gltf, int accessor, int view, double offset, size_t count, size_t size) {
  std::string_view bytes = gltf.view(view);
  size_t stride = gltf.at(gltf.model.bufferViews, view, "buffer view").byteStride;
  if (stride == 0) stride = size;
  double end = offset + (static_cast<double>(count) - 1) * static_cast<double>(stride) +
               static_cast<double>(size);
  if (offset < 0 || stride < size || end > static_cast<double>(bytes.size()))
    gltf.reading.damaged("accessor %d does not fit in buffer view %d", accessor, view);
  return {bytes.data() + static_cast<size_t>(offset), stride};
}

} // namespace

double full_scale(int component_type) {
  const Component *component = component_of(component_type);
  return component ? component->full_scale : 1;
}

// Fills `values` with what `convert` makes of each number.
template <typename Number, typename Convert>
void Gltf::unpack(int index, std::vector<Number> &values, Convert convert) {
  const tinygltf::Accessor &accessor = at(model.accessors, index, "accessor");
  const Component *component = component_of(accessor.componentType);
  if (!component) reading.damaged("accessor %d has an unknown component type", index);
  if (accessor.count == 0) return;
  size_t width = width_of(accessor), size = width * component->size;
  auto put = [&](size_t place, const char *element) {
    for (size_t i = 0; i < width; i++)
      values[place * width + i] = convert(component->load(element + i * component->size));
  };

  Run run = {};
  if (accessor.bufferView != -1)
    run = run_of(*this, index, accessor.bufferView, static_cast<double>(accessor.byteOffset),
                 accessor.count, size);
  else if (accessor.count / 3 > reading.sources->limits.most[LIMIT_TRIANGLES])
    reading.count_triangles(static_cast<double>(accessor.count));
  reading.spend(static_cast<double>(accessor.count) * static_cast<double>(width * sizeof(Number)));
  values.resize(accessor.count * width);
  for (size_t i = 0; run.start && i < accessor.count; i++) put(i, run.start + i * run.stride);

  const auto &sparse = accessor.sparse;
  if (!sparse.isSparse || sparse.count == 0) return;
  const Component *place_type = component_of(sparse.indices.componentType);
  auto count = static_cast<size_t>(sparse.count);
  if (!place_type || !place_type->is_index || count > accessor.count)
    reading.damaged("the sparse part of accessor %d has a wrong count or type", index);
  Run places = run_of(*this, index, sparse.indices.bufferView,
                      static_cast<double>(sparse.indices.byteOffset), count, place_type->size),
      changes = run_of(*this, index, sparse.values.bufferView,
                       static_cast<double>(sparse.values.byteOffset), count, size);
  for (size_t i = 0; i < count; i++) {
    auto place = static_cast<size_t>(place_type->load(places.start + i * places.stride));
    if (place >= accessor.count)
      reading.damaged("the sparse part of accessor %d changes element %zu, and there are %zu",
                      index, place, accessor.count);
    put(place, changes.start + i * changes.stride);
  }
}

const Numbers &Gltf::numbers(int index, size_t least_width, size_t most_width) {
  const tinygltf::Accessor &accessor = at(model.accessors, index, "accessor");
  size_t width = width_of(accessor);
  if (width < least_width || width > most_width)
    reading.damaged("accessor %d has elements of %zu numbers, where %zu are needed", index, width,
                    least_width);
  auto [place, is_new] = accessors.try_emplace(index);
  Numbers &read = place->second;
  if (!is_new) return read;
  read.count = accessor.count, read.width = width;
  double scale = accessor.normalized ? full_scale(accessor.componentType) : 1;
  unpack(index, read.values, [&](double number) { return read.admit(number, scale); });
  return read;
}

float Numbers::admit(double number, double scale) {
  auto value = static_cast<float>(scale == 1 ? number : greater(number / scale, -1));
  is_finite &= std::isfinite(value);
  return std::isfinite(value) ? value : 0;
}

const Numbers &Gltf::finite_numbers(int index, size_t width) {
  const Numbers &read = numbers(index, width, width);
  if (!read.is_finite) reading.damaged("accessor %d has a number that is not finite", index);
  return read;
}

std::vector<uint32_t> Gltf::indices(int index) {
  const tinygltf::Accessor &accessor = at(model.accessors, index, "accessor");
  if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT || width_of(accessor) != 1)
    reading.damaged("accessor %d is used for indices, and does not hold any", index);
  std::vector<uint32_t> read;
  unpack(index, read,
         [](double number) { return number < 0 ? UINT32_MAX : static_cast<uint32_t>(number); });
  return read;
}

int accessor_of(const std::map<std::string, int> &attributes, const std::string &name) {
  auto found = attributes.find(name);
  return found == attributes.end() ? -1 : found->second;
}

double count_elements(const Gltf &gltf, const tinygltf::Primitive &primitive) {
  int accessor = accessor_of(primitive.attributes, INDICES);
  if (accessor == -1) accessor = accessor_of(primitive.attributes, "POSITION");
  if (accessor == -1) return 0;
  auto count = static_cast<double>(gltf.at(gltf.model.accessors, accessor, "accessor").count);
  switch (primitive.mode) {
  case TINYGLTF_MODE_POINTS:
  case TINYGLTF_MODE_LINE_LOOP: return count;
  case TINYGLTF_MODE_LINE: return floor(count / 2);
  case TINYGLTF_MODE_LINE_STRIP: return greater(count - 1, 0);
  case TINYGLTF_MODE_TRIANGLES: return floor(count / 3);
  case TINYGLTF_MODE_TRIANGLE_STRIP:
  case TINYGLTF_MODE_TRIANGLE_FAN: return greater(count - 2, 0);
  default: gltf.reading.damaged("a primitive has the unknown mode %d", primitive.mode);
  }
}
