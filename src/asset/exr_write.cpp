extern "C" {
#include "asset/exr_write.h"
#include "base/memory.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfFramesPerSecond.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <algorithm>
#include <memory>
#include <vector>

namespace {

class TextStream : public Imf::OStream {
public:
  explicit TextStream(Text *file) : Imf::OStream(""), bytes(file) {}
  void write(const char *from, int count) override {
    auto size = static_cast<size_t>(count);
    size_t replaced = std::min(size, bytes->length - at);
    if (replaced) memcpy(bytes->data + at, from, replaced);
    text_add(bytes, from + replaced, size - replaced);
    at += size;
  }
  uint64_t tellp() override { return at; }
  void seekp(uint64_t to) override { at = static_cast<size_t>(to); }

private:
  Text *bytes;
  size_t at = 0;
};

Imf::Header header_of(const ExrShape &shape) {
  Imf::Header header(shape.width, shape.height);
  header.compression() = shape.is_quick ? Imf::RLE_COMPRESSION : Imf::ZIP_COMPRESSION;
  for (int i = 0; i < shape.channel_count; i++)
    header.channels().insert(shape.channels[i].name,
                             Imf::Channel(shape.channels[i].is_half ? Imf::HALF : Imf::FLOAT));
  for (int i = 0; i < shape.note_count; i++)
    if (shape.notes[i].text)
      header.insert(shape.notes[i].name, Imf::StringAttribute(shape.notes[i].text));
  if (shape.fps > 0) Imf::addFramesPerSecond(header, Imf::guessExactFps(shape.fps));
  return header;
}

} // namespace

/* The library takes each channel in the type that the file has, so a row is laid out anew. */
struct ExrWriter {
  ExrWriter(const ExrShape &shape, Text *text)
      : width(static_cast<size_t>(shape.width)),
        channels(shape.channels, shape.channels + shape.channel_count),
        halves(width * channels.size()), floats(halves.size()), stream(text),
        file(stream, header_of(shape), 0) {
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < channels.size(); i++)
      buffer.insert(
          channels[i].name,
          channels[i].is_half
              ? Imf::Slice(Imf::HALF, reinterpret_cast<char *>(&halves[i * width]), sizeof(half))
              : Imf::Slice(Imf::FLOAT, reinterpret_cast<char *>(&floats[i * width]),
                           sizeof(float)));
    file.setFrameBuffer(buffer);
  }

  void add(const float *row) {
    size_t count = channels.size();
    for (size_t i = 0; i < count; i++) {
      if (channels[i].is_half)
        for (size_t x = 0; x < width; x++)
          halves[i * width + x] = std::min(row[x * count + i], static_cast<float>(HALF_MAX));
      else
        for (size_t x = 0; x < width; x++) floats[i * width + x] = row[x * count + i];
    }
    file.writePixels(1);
  }

  size_t width;
  std::vector<ExrChannel> channels;
  std::vector<half> halves;
  std::vector<float> floats;
  TextStream stream;
  Imf::OutputFile file;
  bool has_failed = false;
};

ExrWriter *exr_begin(ExrShape shape, Text *file) {
  try {
    return new ExrWriter(shape, file);
  } catch (const std::exception &) {
    return nullptr;
  }
}

void exr_add_row(ExrWriter *writer, const float *row) {
  try {
    if (writer && !writer->has_failed) writer->add(row);
  } catch (const std::exception &) {
    writer->has_failed = true;
  }
}

bool exr_end(ExrWriter *writer) {
  std::unique_ptr<ExrWriter> owned(writer);
  return owned && !owned->has_failed;
}
