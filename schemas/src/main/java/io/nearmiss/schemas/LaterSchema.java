package io.nearmiss.schemas;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Stands in for the schema of a later release, which a single-object record does not carry. That
 * has our fields first, and may have more symbols at the end of each enum.
 */
final class LaterSchema {
  private static final int MOST_SYMBOLS = 256;

  private LaterSchema() {}

  static Schema of(Schema record) {
    List<Schema.Field> fields =
        record.getFields().stream()
            .map(field -> new Schema.Field(field.name(), withMoreSymbols(field.schema())))
            .toList();
    return Schema.createRecord(record.getName(), null, record.getNamespace(), false, fields);
  }

  private static Schema withMoreSymbols(Schema type) {
    if (type.isUnion()) {
      return Schema.createUnion(
          type.getTypes().stream().map(LaterSchema::withMoreSymbols).toList());
    }
    if (type.getType() != Schema.Type.ENUM) {
      return type;
    }
    List<String> symbols = new ArrayList<>(type.getEnumSymbols());
    while (symbols.size() < MOST_SYMBOLS) {
      symbols.add("LATER_" + symbols.size());
    }
    return Schema.createEnum(type.getName(), null, type.getNamespace(), symbols);
  }
}
