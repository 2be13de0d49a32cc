import impactfit

result = impactfit.fit("datasets/damper.csv", model="damper", mass="1 kg")
