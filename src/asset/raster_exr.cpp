/* OpenEXR, through its own library, whose interface for C cannot read from memory. */
extern "C" {
#include "asset/exr_write.h"
#include "asset/raster.h"
#include "io/file.h"
}
#include "asset/out_of_memory.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfStringAttribute.h>
#include <ImfTestFile.h>
#include <ImfVersion.h>
#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

constexpr size_t HEADER_START = 8;
constexpr int LARGEST_SIDE = 65536, LARGEST_TILE = 8192;

class Stream : public Imf::IStream {
public:
  explicit Stream(const ImageFile &file) : Imf::IStream(file.path), bytes(file.bytes) {}
  bool read(char *to, int count) override {
    require(static_cast<uint64_t>(count));
    memcpy(to, bytes->data + at, static_cast<size_t>(count));
    at += static_cast<uint64_t>(count);
    return at < bytes->length;
  }
  uint64_t tellg() override { return at; }
  void seekg(uint64_t to) override { at = to; }

  void require(uint64_t count) {
    if (at <= bytes->length && count <= bytes->length - at) return;
    is_cut_off = true;
    throw std::runtime_error("it ends early");
  }
  uint32_t read_number() {
    std::array<unsigned char, 4> raw{};
    read(reinterpret_cast<char *>(raw.data()), 4);
    return raw[0] | raw[1] << 8 | raw[2] << 16 | static_cast<uint32_t>(raw[3]) << 24;
  }
  std::string read_name() {
    std::string name;
    for (char letter = 0; read(&letter, 1), letter;) name += letter;
    return name;
  }

  bool is_cut_off = false;

private:
  const Text *bytes;
  uint64_t at = 0;
};

/* The library makes room for an attribute of any size, and trusts one to be as long as it says.
 * Returns how many the header has. */
int check_attributes(Stream &stream, int version) {
  int count = 0;
  for (; !stream.read_name().empty(); count++) {
    std::string type = stream.read_name();
    uint32_t size = stream.read_number();
    stream.require(size);
    uint64_t end = stream.tellg() + size;
    if (Imf::Attribute::knownType(type.c_str())) {
      std::unique_ptr<Imf::Attribute> attribute(Imf::Attribute::newAttribute(type.c_str()));
      attribute->readValueFrom(stream, static_cast<int>(size), version);
      if (stream.tellg() != end) throw std::runtime_error("an attribute has the wrong size");
    }
    stream.seekg(end);
  }
  return count;
}

/* Opening a file makes room for all that its header claims, so the header is read alone first. */
Imf::Header read_header(Stream &stream) {
  Imf::Header header;
  stream.seekg(4);
  int version = static_cast<int>(stream.read_number());
  while (check_attributes(stream, version) > 0 && Imf::isMultiPart(version)) continue;
  stream.seekg(HEADER_START);
  header.readFrom(stream, version);
  stream.seekg(0);
  return header;
}

/* Blender's names for the finished picture, and then the usual ones of its File Output and of Nuke.
 */
int rank_of(const std::string &layer) {
  if (layer == "Composite.Combined.") return 4;
  if (text_ends_with(("." + layer).c_str(), ".Combined.")) return 3;
  return layer == "Image." || layer == "rgba." || layer == "beauty." ? 2 : 1;
}

/* What the names of the picture's channels start with. A render with layers has them under such a
 * name as "ViewLayer.Combined.". */
std::string main_layer(const Imf::ChannelList &channels) {
  std::string found;
  if (channels.findChannel("R") || channels.findChannel("Y")) return found;
  for (auto each = channels.begin(); each != channels.end(); ++each) {
    std::string name = each.name(), layer = name.substr(0, name.rfind('.') + 1);
    if (name == layer + "R" && (found.empty() || rank_of(layer) > rank_of(found))) found = layer;
  }
  return found;
}

/* A gray image may call its one channel anything. */
std::string first_channel(const Imf::ChannelList &channels, const std::string &layer) {
  for (const char *name : {"R", "Y"})
    if (channels.findChannel(layer + name)) return layer + name;
  for (auto each = channels.begin(); each != channels.end(); ++each)
    if (strcmp(each.name(), "A") != 0) return each.name();
  return "A";
}

/* A cropped file stores only the part of its picture that has something in it. */
Imath::Box2i picture_window(const Imf::Header &header) {
  const Imath::Box2i &data = header.dataWindow(), &display = header.displayWindow();
  return display.intersects(data.min) && display.intersects(data.max) ? display : data;
}

void read_pixels(const Raster &raster, Imf::InputFile &input) {
  const Imath::Box2i window = picture_window(input.header()), &data = input.header().dataWindow();
  const Imf::ChannelList &channels = input.header().channels();
  std::string layer = main_layer(channels), first = first_channel(channels, layer);
  const std::array<std::string, 4> names = {first, layer + "G", layer + "B", layer + "A"};
  bool is_gray = first != layer + "R";
  auto *samples = static_cast<float *>(raster.samples);
  auto stride = static_cast<size_t>(raster.channels), width = static_cast<size_t>(raster.width);
  if (window != data) std::fill_n(samples, stride * width * raster.height, 0);
  Imf::FrameBuffer buffer;
  for (size_t i = 0; i < stride; i++)
    if (i == 0 || (is_gray ? i == 3 && first != names[3] : true))
      buffer.insert(names[i],
                    Imf::Slice::Make(Imf::FLOAT, samples + i, window, stride * sizeof(float),
                                     stride * sizeof(float) * width, 1, 1, i == 3 ? 1 : 0));
  input.setFrameBuffer(buffer);
  /* In bands, since the library reads on to the end of a request after a fault. */
  for (int top = data.min.y; top <= data.max.y; top += 256)
    input.readPixels(top, std::min(top + 255, data.max.y));
  if (stride == 1) return;
  bool is_opaque = first == names[3] || !channels.findChannel(names[3]);
  for (float *pixel = samples; pixel < samples + 4 * width * raster.height; pixel += 4) {
    if (is_gray) pixel[1] = pixel[2] = pixel[0];
    if (is_opaque) pixel[3] = 1;
    /* The file's colors are already multiplied by its alpha. */
    for (int i = 0; i < 3 && pixel[3] > 0 && pixel[3] < 1; i++) pixel[i] /= pixel[3];
  }
}

bool read_all(Raster *raster, const ImageFile &file, Stream &stream, Place place, Report *report) {
  Imf::Header header = read_header(stream);
  const Imath::Box2i window = picture_window(header);
  if (!raster_shape(raster, file, int64_t{window.max.x} - window.min.x + 1,
                    int64_t{window.max.y} - window.min.y + 1, SAMPLES_FLOAT, report))
    return false;
  if (raster->channels > 1 && header.channels().findChannel("RY"))
    return report_error(report, place,
                        "the OpenEXR image has luminance and chroma; save it as RGB");
  Imf::Header::setMaxImageSize(LARGEST_SIDE, LARGEST_SIDE);
  Imf::Header::setMaxTileSize(LARGEST_TILE, LARGEST_TILE);
  Imf::InputFile input(stream, 0);
  if (picture_window(input.header()) != window) throw std::runtime_error("it has two sizes");
  if (!raster_allocate(raster, file, report)) return false;
  read_pixels(*raster, input);
  return true;
}

} // namespace

bool raster_read_exr(Raster *raster, ImageFile file, Report *report) {
  Place place{};
  place.file = file.path;
  spend_reserve_before_throwing();
  Stream stream(file);
  try {
    return read_all(raster, file, stream, place, report);
  } catch (const std::bad_alloc &) {
    return report_error(report, place, OUT_OF_MEMORY " for the image");
  } catch (const std::exception &fault) {
    /* The library's messages start by naming the file. */
    const char *why = strstr(fault.what(), "\". ");
    return stream.is_cut_off ? raster_refuse_cut_off(file, report)
                             : report_error(report, place, "the OpenEXR image is damaged (%s)",
                                            why ? why + 3 : fault.what());
  }
}

/* A damaged frame may claim anything, so it is opened as warily as a stranger's image. */
bool exr_is_written(const char *path, int width, int height, ExrNote note) {
  Text bytes{};
  Report ignored{};
  bool is_written = Imf::isOpenExrFile(path) && file_read(path, INT32_MAX, &bytes, &ignored);
  try {
    Stream stream(ImageFile{&bytes, path, nullptr, 0});
    Imf::Header header = is_written ? read_header(stream) : Imf::Header();
    const auto *found = header.findTypedAttribute<Imf::StringAttribute>(note.name);
    is_written = found && found->value() == note.text && !header.hasTileDescription() &&
                 header.dataWindow() == Imath::Box2i({0, 0}, {width - 1, height - 1});
    const char *last = nullptr;
    int size = 0;
    if (is_written) Imf::InputFile(stream, 0).rawPixelData(height - 1, last, size);
  } catch (const std::exception &) {
    is_written = false;
  }
  report_clear(&ignored);
  text_free(&bytes);
  return is_written;
}
