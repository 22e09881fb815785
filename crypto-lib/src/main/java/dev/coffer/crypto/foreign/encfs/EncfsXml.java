package dev.coffer.crypto.foreign.encfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ConfigFields;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads {@code .encfs6.xml}. The parser never sees a DOCTYPE, and so knows no entities. */
final class EncfsXml {
  /** EncFS writes this one, which declares nothing. */
  private static final Pattern BARE_DOCTYPE = Pattern.compile("(?i)<!DOCTYPE\\s+\\w+\\s*>");

  /** The settings lie in {@code boost_serialization/cfg}. */
  private static final int OUTER_ELEMENTS = 2;

  private static final int MAX_DEPTH = 8;

  private EncfsXml() {}

  static ConfigFields parse(byte[] content) throws UnsupportedVaultException {
    ConfigFields fields = new ConfigFields(EncfsConfig.FILE);
    String text =
        BARE_DOCTYPE.matcher(ConfigFields.textOf(EncfsConfig.FILE, content)).replaceFirst("");
    if (text.contains("<!DOCTYPE")) {
      throw fields.damaged("it has XML declarations that EncFS never writes");
    }
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      collect(factory.createXMLStreamReader(new StringReader(text)), fields);
    } catch (XMLStreamException e) {
      throw fields.damaged("it is not well-formed XML");
    }
    return fields;
  }

  private static void collect(XMLStreamReader xml, ConfigFields fields)
      throws XMLStreamException, UnsupportedVaultException {
    List<String> path = new ArrayList<>();
    StringBuilder value = new StringBuilder();
    while (xml.hasNext()) {
      xml.next();
      if (xml.isStartElement()) {
        if (path.size() == MAX_DEPTH) {
          throw fields.damaged("its elements are nested too deeply");
        }
        path.add(xml.getLocalName());
        value.setLength(0);
      } else if (xml.isCharacters()) {
        value.append(xml.getText());
      } else if (xml.isEndElement()) {
        if (path.size() > OUTER_ELEMENTS) {
          fields.put(String.join(".", path.subList(OUTER_ELEMENTS, path.size())), value.toString());
        }
        path.remove(path.size() - 1);
        value.setLength(0);
      }
    }
  }
}
