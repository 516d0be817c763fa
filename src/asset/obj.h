// Wavefront OBJ and its MTL files, through tinyobjloader.
#pragma once

#include "asset/reading.h"

#define TINYOBJLOADER_USE_DOUBLE
#include <istream>
#include <tiny_obj_loader.h>

// Feeds tinyobjloader a file one statement at a time, and so knows which one it is at. It takes
// whatever it cannot read for 0, so `tidy` first checks each, and may rewrite it.
class Statements : std::streambuf {
public:
  Statements(Reading &of, const char *path);
  Statements(const Statements &) = delete;
  Statements &operator=(const Statements &) = delete;
  ~Statements() override = default;

  std::istream stream{this};

protected:
  virtual void tidy() = 0;
  [[noreturn]] void refuse(const std::string &message) const;
  void drop_comment();
  // The words of `rest` as numbers, which may have decimal commas. It is rewritten without those.
  const std::vector<std::string_view> &numbers(size_t least);

  Reading &reading;
  std::string keyword, rest; // With no keyword, tinyobjloader gets nothing.

private:
  int_type underflow() override;
  void take_statement();

  OwnedText text;
  std::string_view unread;
  Place place;
  int lines_read = 0;
  std::string statement;
  std::vector<std::string_view> words;
};

bool is_number(std::string_view word);
std::string unquoted(const std::string &name);

// obj_material.cpp
using MaterialLibrary = std::map<std::string, tinyobj::material_t>;

// Returns the name of the file's last material. `folder` leads to it from the OBJ, and is empty or
// ends in a slash.
std::string read_library(Reading &reading, const char *path, const std::string &folder,
                         MaterialLibrary &library);
Material material_of(Reading &reading, const MaterialLibrary &library, const std::string &name);
