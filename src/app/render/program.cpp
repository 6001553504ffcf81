#include "app/render/program.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace pincer::app {

Program::Program(const char* vertexSource, const char* fragmentSource) : id_(glCreateProgram()) {
  std::string log;
  for (const auto& [kind, source] :
       {std::pair(GL_VERTEX_SHADER, vertexSource), {GL_FRAGMENT_SHADER, fragmentSource}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    std::array<char, 1024> messages{};
    glGetShaderInfoLog(shader, messages.size(), nullptr, messages.data());
    log += messages.data();
    glAttachShader(id_, shader);
  }
  glLinkProgram(id_);
  GLint linked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error("A shader failed to build. " + log);
}

void Program::setColour(const char* name, ImU32 colour) const {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  glUniform4f(glGetUniformLocation(id_, name), parts.x, parts.y, parts.z, parts.w);
}

}  // namespace pincer::app
