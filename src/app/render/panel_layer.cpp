#include "app/render/panel_layer.hpp"

#include <algorithm>
#include <cstddef>

#include "shaders.hpp"

namespace pincer::app {

PanelLayer::PanelLayer() : program_(shaders::kPanelVert, shaders::kPanelFrag) {
  glGenTextures(1, &texture_);
  glGenBuffers(1, &vertices_);
  glGenBuffers(1, &indices_);
  glGenVertexArrays(1, &vertexArray_);
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  for (const GLuint location : {0, 1, 2}) glEnableVertexAttribArray(location);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert),
                        bufferOffset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), bufferOffset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                        bufferOffset(offsetof(ImDrawVert, col)));
  glBindVertexArray(0);
}

void PanelLayer::loadAtlas(ImFontAtlas& atlas) const {
  unsigned char* coverage = nullptr;
  Cell size;
  atlas.GetTexDataAsAlpha8(&coverage, &size.x, &size.y);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.x, size.y, 0, GL_RED, GL_UNSIGNED_BYTE, coverage);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void PanelLayer::draw(const ImDrawData& data, Vec canvas) const {
  program_.use();
  program_.set("canvas", canvas);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
  for (const ImDrawList* list : data.CmdLists) {
    glBufferData(GL_ARRAY_BUFFER, list->VtxBuffer.size_in_bytes(), list->VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list->IdxBuffer.size_in_bytes(), list->IdxBuffer.Data,
                 GL_STREAM_DRAW);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4 clip = command.ClipRect;
      glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(canvas.y - clip.w),
                static_cast<GLsizei>(std::max(0.0F, clip.z - clip.x)),
                static_cast<GLsizei>(std::max(0.0F, clip.w - clip.y)));
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_INT,
                     bufferOffset(command.IdxOffset * sizeof(ImDrawIdx)));
    }
  }
  glDisable(GL_SCISSOR_TEST);
  glBindVertexArray(0);
}

}  // namespace pincer::app
