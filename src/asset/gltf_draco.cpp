// KHR_draco_mesh_compression.
#include "asset/gltf.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace {

// What Draco's tables take while it works, about.
constexpr double BYTES_PER_FACE = 100;

draco::DecoderBuffer buffer_of(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  return buffer;
}

// Draco makes room for as many faces and points as its data claims, before it reads one. This
// finds those claims in version 2.2 of its format, which is the one that glTF uses.
bool read_counts(std::string_view bytes, uint32_t &faces, uint32_t &points) {
  draco::DecoderBuffer buffer = buffer_of(bytes);
  draco::DracoHeader header = {};
  draco::GeometryMetadata metadata;
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || header.version_major != 2 ||
      header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH)
    return false;
  buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
  if ((header.flags & METADATA_FLAG_MASK) &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
    return false;
  if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
    return draco::DecodeVarint(&faces, &buffer) && draco::DecodeVarint(&points, &buffer);
  uint8_t traversal = 0;
  return buffer.Decode(&traversal) && draco::DecodeVarint(&points, &buffer) &&
         draco::DecodeVarint(&faces, &buffer);
}

// The accessor, and not Draco, says whether integers are normalized.
bool copy_attribute(draco::PointAttribute &attribute, const tinygltf::Accessor &accessor,
                    Numbers &numbers) {
  double scale = accessor.normalized ? full_scale(accessor.componentType) : 1, element[4] = {};
  size_t size = numbers.width * static_cast<size_t>(draco::DataTypeLength(attribute.data_type()));
  if (attribute.data_type() == draco::DT_FLOAT32) scale = 1;
  attribute.set_normalized(false);
  if (numbers.width > 4 || !attribute.buffer() ||
      static_cast<size_t>(attribute.byte_stride()) != size ||
      attribute.size() * size > attribute.buffer()->data_size() ||
      (!attribute.is_mapping_identity() && attribute.indices_map_size() < numbers.count))
    return false;
  numbers.values.reserve(numbers.count * numbers.width);
  for (uint32_t point = 0; point < numbers.count; point++) {
    draco::AttributeValueIndex place = attribute.mapped_index(draco::PointIndex(point));
    if (place.value() >= attribute.size() || !attribute.ConvertValue(place, element)) return false;
    for (size_t i = 0; i < numbers.width; i++)
      numbers.values.push_back(numbers.admit(element[i], scale));
  }
  return true;
}

} // namespace

Unpacked unpack_draco(Gltf &gltf, const tinygltf::Primitive &primitive, Member draco) {
  int view = draco["bufferView"].index();
  auto require = [&](bool holds) {
    if (!holds) gltf.reading.damaged("the Draco data of buffer view %d cannot be unpacked", view);
  };
  std::string_view bytes = gltf.view(view);
  uint32_t faces = 0, points = 0;
  double declared = count_elements(gltf, primitive);
  require(read_counts(bytes, faces, points));
  // Writers' accessors are often a little off, so these only have to be near.
  require(faces <= 2 * declared + 64 && points <= 6 * declared + 1024);
  gltf.reading.spend(BYTES_PER_FACE * faces + static_cast<double>(bytes.size()));

  draco::DecoderBuffer buffer = buffer_of(bytes);
  draco::Mesh mesh;
  require(draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok());
  Unpacked unpacked;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    for (draco::PointIndex corner : mesh.face(face)) unpacked.indices.push_back(corner.value());
  for (const auto &[name, accessor] : primitive.attributes) {
    Member id = draco["attributes"][name.c_str()];
    if (!id) continue;
    int place = mesh.GetAttributeIdByUniqueId(static_cast<uint32_t>(id.index()));
    require(place >= 0);
    Numbers &numbers = unpacked.attributes[name];
    numbers.count = mesh.num_points(), numbers.width = mesh.attribute(place)->num_components();
    gltf.reading.spend(static_cast<double>(numbers.count * numbers.width * sizeof(float)));
    require(copy_attribute(*mesh.attribute(place),
                           gltf.at(gltf.model.accessors, accessor, "accessor"), numbers));
  }
  return unpacked;
}
